#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <thread>

#include <hopsort/verify.hpp>

namespace hopsort {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Optional;
using ::testing::ThrowsMessage;
using List = std::vector<Comparator>;

List generated(const char* spec) { return make_network(spec)->sequence(); }

ZeroOneKeys run(const List& list, ZeroOneKeys keys, std::vector<bool>* swapped = nullptr) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (keys.at(list[i].smaller) <= keys.at(list[i].larger)) continue;
    std::swap(keys[list[i].smaller], keys[list[i].larger]);
    if (swapped != nullptr) (*swapped)[i] = true;
  }
  return keys;
}

void expect_real_counterexample(const List& list, const Verdict& verdict) {
  ASSERT_EQ(verdict.sorts(), false);
  EXPECT_EQ(run(list, verdict.counterexample), verdict.output);
  EXPECT_FALSE(std::ranges::is_sorted(verdict.output));
}

TEST(Verify, ProvesEveryGenerator) {
  for (const char* name : {"bitonic", "oddeven", "pairwise", "transposition", "balanced", "bose-nelson"}) {
    for (Wire wires = 1; wires <= 33; ++wires) {
      EXPECT_EQ(verify(*make_network(name, wires)).sorts(), true) << name << wires;
    }
  }
  EXPECT_EQ(verify(*make_network("oddeven:128")).sorts(), true);
  EXPECT_EQ(verify(*make_network("transposition:600")).sorts(), true);
}

TEST(Verify, AgreesWithTryingEveryInput) {
  int sorters = 0;
  constexpr int kRounds = 240;
  for (int round = 0; round < kRounds; ++round) {
    std::mt19937 random(round);
    // A sorter with a few comparators added or taken out; every third has only neighbours.
    const Wire wires = 3 + random() % 8;
    const bool neighbours = round % 3 == 0;
    List list = make_network(neighbours       ? "transposition"
                             : round % 3 == 1 ? "balanced"
                                              : "oddeven",
                             wires)
                    ->sequence();
    for (int change = 0; change < 3; ++change) {
      const Wire a = random() % (neighbours ? wires - 1 : wires);
      const Wire b = neighbours ? a + 1 : (a + 1 + random() % (wires - 1)) % wires;
      list.insert(list.begin() + random() % list.size(), {a, b});
      if (random() % 3 == 0) list.erase(list.begin() + random() % list.size());
    }
    const NetworkPtr network = make_network(list);

    bool sorts = true;
    std::vector<bool> swapped(list.size());
    for (unsigned input = 0; input < 1U << network->wires(); ++input) {
      ZeroOneKeys keys(network->wires());
      for (Wire wire = 0; wire < keys.size(); ++wire) keys[wire] = input >> wire & 1;
      sorts &= std::ranges::is_sorted(run(list, keys, &swapped));
    }
    std::vector<std::size_t> redundant;
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (!swapped[i]) redundant.push_back(i);
    }

    SCOPED_TRACE(round);
    const Verdict verdict = verify(*network);
    ASSERT_EQ(verdict.sorts(), sorts);
    if (!sorts) expect_real_counterexample(list, verdict);
    const Redundancy found = find_redundant(*network);
    ASSERT_EQ(found.redundant, redundant);
    ASSERT_EQ(found.undecided, 0);
    sorters += sorts ? 1 : 0;
  }
  EXPECT_GT(sorters, kRounds / 10);
  EXPECT_LT(sorters, kRounds * 9 / 10);
}

TEST(Verify, FindsAFailureThatRandomInputsMiss) {
  // Only a descending input needs the middle of the last round.
  List list = generated("transposition:32");
  list.erase(list.end() - 8);
  list.push_back({0, 31});  // so that it is not a network of neighbours only
  const NetworkPtr network = make_network(list);
  EXPECT_EQ(verify(*network, Progress::unwatched(), 0).basis, Verdict::Basis::too_hard);
  expect_real_counterexample(list, verify(*network));
}

TEST(Verify, FindsSwapsThatRandomInputsMiss) {
  List list = generated("transposition:32");
  list.push_back({0, 31});
  const Redundancy found = find_redundant(*make_network(list));
  EXPECT_THAT(found.redundant, ElementsAre(list.size() - 1));
  EXPECT_EQ(found.undecided, 0);
  EXPECT_GT(find_redundant(*make_network(list), Progress::unwatched(), 0).undecided, 1);
}

TEST(Verify, SaysWhenOnlyRandomInputsWereTried) {
  List list = generated("oddeven:300");
  EXPECT_THAT(require_sorts(*make_network(list)), Optional(HasSubstr("only random inputs were tried")));
  list.pop_back();
  expect_real_counterexample(list, verify(*make_network(list)));

  const Verdict stopped = verify(*make_network("oddeven:64"), Progress::unwatched(), 1 << 20);
  EXPECT_EQ(stopped.sorts(), std::nullopt);
  EXPECT_THAT(describe(stopped), HasSubstr("reached its limit"));
  EXPECT_THROW(verify(*make_network("bitonic:8388608")), Error);
}

TEST(Verify, RequireSortsGivesTheFailingInput) {
  EXPECT_EQ(require_sorts(*make_network("bitonic:8388608")), std::nullopt);
  EXPECT_EQ(require_sorts(*make_network(generated("pairwise:9"))), std::nullopt);
  EXPECT_THAT([] { require_sorts(*make_network(List{{1, 0}})); },
              ThrowsMessage<CheckFailed>(HasSubstr("(wire 0 first) comes out as 10")));
}

TEST(Verify, CanBeCancelledInsideTheSolver) {
  Progress progress;
  const std::jthread watcher([&](const std::stop_token& stop) {
    while (!stop.stop_requested() && (progress.phase()[0] != 'p' || progress.fraction() == 0))
      std::this_thread::yield();
    progress.cancel();
  });
  EXPECT_THROW(verify(*make_network("oddeven:256"), progress), Cancelled);
}

}  // namespace
}  // namespace hopsort
