#include <gmock/gmock.h>

#include <hopsort/threads.hpp>

#include "tests/plan/replay_check.hpp"
#include "tests/support/command.hpp"

namespace hopsort::testing {
namespace {

void expect_valid_in_every_mode(const std::string& spec, PlanOptions options = {}) {
  for (const Ports ports : {Ports::one, Ports::all}) {
    for (const bool combine : {true, false}) {
      options.ports = ports;
      options.combine = combine;
      expect_valid_plan(spec, options);
    }
  }
}

void expect_refusal(const std::string& spec, const PlanOptions& options, const std::string& cause) {
  EXPECT_THAT([&] { return Plan(make_topology(spec), options); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr(cause)));
}

TEST(Rules, HoldOnEveryFamily) {
  for (const char* spec :
       {"hypercube:0", "hypercube:4", "rdn:1:hypercube:2", "rdn:2:hypercube:1", "rdn:3:hypercube:0", "psen:1",
        "psen:2", "psen:6", "ssen:1", "ssen:2", "ssen:6", "rdn:1:psen:2", "rdn:1:ring:3", "ring:9",
        "mesh:3x5", "torus:2x3x4", "ccc:3", "wk:3:3", "butterfly:3"}) {
    expect_valid_in_every_mode(spec);
    expect_valid_in_every_mode(spec, {.placement = "random"});
  }
}

TEST(Rules, HoldWithTheDualPlacement) {
  for (const char* spec : {"rdn:1:hypercube:2", "rdn:2:hypercube:1", "rdn:1:ring:5"}) {
    expect_valid_in_every_mode(spec, {.placement = "dual"});
  }
}

TEST(Rules, HoldWhenKeysMigrate) {
  for (const char* spec : {"ssen:1", "ssen:2", "ssen:6", "psen:1", "psen:6", "rdn:1:hypercube:2",
                           "rdn:2:hypercube:1", "rdn:3:hypercube:0"}) {
    for (const char* placement : {"natural", "identity"}) {
      expect_valid_in_every_mode(spec, {.placement = placement, .schedule = Schedule::migrating});
    }
  }
}

TEST(Rules, HoldForEveryGeneratorWithSpareNodes) {
  for (const std::string network :
       {"bitonic", "oddeven", "pairwise", "transposition", "balanced", "bose-nelson"}) {
    for (const char* spec : {"psen:4", "rdn:1:hypercube:2", "mesh:4x5"}) {
      expect_valid_in_every_mode(spec, {.network = network + ":11"});
      expect_valid_in_every_mode(spec, {.network = network + ":8", .placement = "random"});
    }
  }
}

TEST(Rules, HoldInPartitions) {
  for (const std::vector<Node>& sizes : {std::vector<Node>{16, 8, 4, 2, 2}, {1, 1, 2, 4, 8}, {32}}) {
    for (const char* network : {"bitonic", "transposition", "oddeven"}) {
      expect_valid_in_every_mode("psen:5", {.network = network, .partitions = sizes});
      expect_valid_in_every_mode("hypercube:5", {.network = network, .partitions = sizes});
    }
    expect_valid_in_every_mode("psen:5", {.schedule = Schedule::migrating, .partitions = sizes});
  }
}

using FileRules = FolderTest;

TEST_F(FileRules, HoldOnAGraphOfVeryUnevenDegree) {
  std::string star = "1 2\n";
  for (int leaf = 1; leaf < 24; ++leaf) star += "0 " + std::to_string(leaf) + "\n";
  expect_valid_in_every_mode("file:" + write("star", star));
}

TEST_F(FileRules, APlacementFileGivesEachWiresNode) {
  const auto placed = [&](const std::string& text) {
    return PlanOptions{.network = "bitonic:3", .placement = "file:" + write("p", text)};
  };
  const Plan plan(make_topology("ring:5"), placed("4\n0\n2\n"));
  EXPECT_THAT(std::vector(plan.placement().begin(), plan.placement().end()), ::testing::ElementsAre(4, 0, 2));
  expect_refusal("ring:5", placed("4 0"), "places 2 wires, but the network has 3");
  expect_refusal("ring:5", placed("4 0 5"), "puts wire 2 on node 5");
  expect_refusal("ring:5", placed("4 0 4"), "both wire 0 and wire 2 on node 4");
}

TEST(Plans, AreTheSameForAnyThreadCount) {
  const auto summary = [](std::size_t threads) {
    const ThreadLimit limit(threads);
    const Plan plan(make_topology("rdn:2:hypercube:3"), {.network = "bitonic:300", .placement = "random"});
    std::vector<std::uint64_t> numbers = as_list(plan.counts());
    for (const LinkLoad& link : plan.busiest_links())
      numbers.insert(numbers.end(), {link.from, link.to, link.messages});
    return numbers;
  };
  EXPECT_EQ(summary(1), summary(4));
}

TEST(Plans, CountLinkLoadsPastSixteenBits) {
  constexpr std::size_t kLayers = 70'000;
  const std::vector<Comparator> same_pair(kLayers, Comparator{0, 1});
  EXPECT_EQ(Plan(make_topology("hypercube:2"), {.network = make_network(same_pair)}).counts().max_link_load,
            kLayers);
}

TEST(Plans, StopWhenCancelled) {
  Progress progress;
  progress.cancel();
  EXPECT_THROW(Plan(make_topology("mesh:8x8"), {}, progress), Cancelled);
}

TEST(Refusals, NameTheCause) {
  constexpr auto kMigrating = Schedule::migrating;
  expect_refusal("ssen:4", {.partitions = {8, 8}}, "ssen:4 cannot be partitioned");
  expect_refusal("psen:4", {.partitions = {4, 8}}, "cannot start at node 4");
  expect_refusal("psen:4", {.partitions = {6}}, "no power of two");
  expect_refusal("psen:4", {.partitions = {0}}, "no power of two");
  expect_refusal("psen:4", {.partitions = {16, 1}}, "more than the 16 nodes");
  expect_refusal("psen:4", {.network = "oddeven:4", .partitions = {8}}, "cannot fill a partition of 8");
  expect_refusal("psen:4", {.placement = "random", .partitions = {8}}, "identity placement");
  expect_refusal("psen:4", {.placement = "dual"}, "needs an rdn");
  expect_refusal("psen:4", {.placement = "best"}, "unknown placement 'best'");
  expect_refusal("psen:13", {.placement = "search"}, "at most 4096 wires");
  expect_refusal("psen:4", {.network = "bitonic:17"}, "only 16 nodes");
  expect_refusal("hypercube:4", {.schedule = kMigrating}, "no migrating schedule");
  expect_refusal("psen:4", {.network = "oddeven", .schedule = kMigrating}, "only the bitonic network");
  expect_refusal("ssen:4", {.network = "bitonic:8", .schedule = kMigrating}, "a wire on each");
  expect_refusal("ssen:4", {.placement = "random", .schedule = kMigrating}, "not 'random'");
  expect_refusal("ring:1000000", {}, "hops in its distinct stages");
  expect_refusal("mesh:600x600", {.network = "oddeven", .traced = true}, "the trace would hold");
}

}  // namespace
}  // namespace hopsort::testing
