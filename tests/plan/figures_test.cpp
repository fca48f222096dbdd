#include <gtest/gtest.h>

#include "tests/plan/replay_check.hpp"

namespace hopsort::testing {
namespace {

struct Figures {
  const char* spec;
  PlanOptions options;
  std::uint64_t compare_steps;
  std::uint64_t hops;
  std::uint64_t steps;
  std::uint64_t word_steps;
};

void expect_figures(const Figures& expected) {
  SCOPED_TRACE(expected.spec);
  const Counts counts = Plan(make_topology(expected.spec), expected.options).counts();
  EXPECT_EQ(counts.compare_steps, expected.compare_steps);
  EXPECT_EQ(counts.hops, expected.hops);
  EXPECT_EQ(counts.steps, expected.steps);
  EXPECT_EQ(counts.word_steps, expected.word_steps);
}

TEST(Figures, OfStationarySchedules) {
  expect_figures({"hypercube:10", {}, 55, 56'320, 55, 55});
  expect_figures({"rdn:1:hypercube:2", {}, 15, 864, 29, 34});
  expect_figures({"rdn:1:hypercube:6", {}, 91, 1'236'992, 157, 334});
  expect_figures({"rdn:2:hypercube:2", {}, 66, 365'568, 202, 335});
  expect_figures({"rdn:2:hypercube:2", {.combine = false}, 66, 365'568, 316, 316});
  expect_figures({"rdn:2:hypercube:3", {}, 120, 10'543'104, 362, 907});
  expect_figures({"rdn:2:hypercube:2", {.placement = "dual"}, 66, 382'976, 308, 597});
  expect_figures({"psen:4", {}, 10, 284, 22, 22});
  expect_figures({"psen:10", {}, 55, 132'092, 145, 145});
}

TEST(Figures, OfMigratingSchedules) {
  const PlanOptions migrating{.schedule = Schedule::migrating};
  const PlanOptions uncombined{.schedule = Schedule::migrating, .combine = false};
  expect_figures({"rdn:1:hypercube:6", migrating, 91, 909'312, 117, 294});
  expect_figures({"rdn:2:hypercube:2", migrating, 66, 254'976, 140, 253});
  expect_figures({"rdn:2:hypercube:3", migrating, 120, 6'479'872, 220, 675});
  expect_figures({"rdn:2:hypercube:2", uncombined, 66, 305'664, 177, 177});
  expect_figures({"rdn:2:hypercube:3", uncombined, 120, 7'434'240, 267, 267});
  expect_figures({"psen:10", migrating, 55, 108'568, 109, 109});
  expect_figures({"ssen:10", migrating, 55, 127'860, 125, 125});
}

TEST(Figures, OfTheLargestExample) {
  const auto topology = make_topology("rdn:2:hypercube:5");
  const Counts stationary = Plan(topology).counts();
  EXPECT_EQ(stationary.hops, 6'106'382'336);
  EXPECT_EQ(stationary.steps, 814);
  EXPECT_EQ(Plan(topology, {.schedule = Schedule::migrating}).counts().steps, 428);
}

TEST(Figures, NoDualStageTakesMoreThanTwoKPlusOneSteps) {
  for (const auto& [k, spec] :
       {std::pair{1U, "rdn:1:hypercube:5"}, {2U, "rdn:2:hypercube:3"}, {3U, "rdn:3:hypercube:1"}}) {
    const Plan plan(make_topology(spec), {.placement = "dual"});
    std::uint64_t slowest = 0;
    for (const Stage& stage : plan.stages()) slowest = std::max(slowest, stage.counts.steps);
    EXPECT_EQ(slowest, 2 * k + 1) << spec;
  }
}

TEST(Figures, PartitionsCostWhatTheyWouldAlone) {
  const Plan plan(make_topology("psen:5"), {.partitions = {16, 8, 4, 2, 1}});
  ASSERT_EQ(plan.partitions().size(), 5);
  EXPECT_EQ(plan.partitions()[0].counts.hops, 284);
  EXPECT_EQ(plan.partitions()[3].first_node, 28);
  std::uint64_t hops = 0;
  for (const Partition& partition : plan.partitions()) hops += partition.counts.hops;
  EXPECT_EQ(plan.counts().hops, hops);
  EXPECT_EQ(plan.counts().steps, 22);
}

TEST(Search, FindsAPerfectPlacementAndNeverLosesToTheIdentity) {
  // Transposition sort needs a path, which a mesh has and its row-major order is not.
  const Plan snake(make_topology("mesh:4x4"), {.network = "transposition", .placement = "search"});
  EXPECT_EQ(snake.counts().hops, snake.counts().messages);
  for (const char* spec : {"hypercube:4", "psen:4", "ring:1", "ring:2", "mesh:80x80"}) {
    const auto topology = make_topology(spec);
    const std::string network = "bitonic:" + std::to_string(std::min<Node>(16, topology->nodes()));
    EXPECT_LE(Plan(topology, {.network = network, .placement = "search"}).counts().hops,
              Plan(topology, {.network = network}).counts().hops)
        << spec;
  }
}

TEST(Search, DependsOnlyOnTheSeed) {
  const auto placement = [](std::uint64_t seed) {
    const Plan plan(make_topology("torus:4x4"),
                    {.network = "oddeven:12", .placement = "search", .seed = seed});
    return std::vector(plan.placement().begin(), plan.placement().end());
  };
  EXPECT_EQ(placement(5), placement(5));
  EXPECT_NE(placement(5), placement(6));
}

}  // namespace
}  // namespace hopsort::testing
