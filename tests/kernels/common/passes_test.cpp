#include "kernels/common/passes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace hopsort {
namespace {

using Stages = std::vector<std::pair<int, int>>;  // phase, dimension

TEST(Passes, PhaseCountIsTheLogarithmRoundedUp) {
  EXPECT_EQ(phase_count(0), 0);
  for (int bits = 0; bits < 63; ++bits) {
    for (const std::uint64_t wires : {std::uint64_t{1} << bits, (std::uint64_t{1} << bits) + 1}) {
      EXPECT_EQ(phase_count(wires), std::bit_width(wires - 1)) << wires;
    }
  }
}

Stages stages_in(const Passes& passes) {
  Stages stages;
  for (Pass pass = passes.first(); passes.has(pass); pass = passes.after(pass)) {
    EXPECT_EQ(pass.low_bits + pass.high_bits, std::min(passes.tile_bits, passes.phases));
    EXPECT_GE(pass.low_bits, std::min(passes.run_bits, passes.phases));
    EXPECT_GE(pass.high_shift, pass.low_bits);
    for (int phase = pass.phase; phase < pass.end_phase; ++phase) {
      const int top = phase == pass.phase ? pass.dimension : phase;
      EXPECT_LT(top, pass.low_bits);
      for (int dimension = top; dimension >= 0; --dimension) stages.emplace_back(phase, dimension);
    }
    for (int bit = pass.high_bits - 1; bit >= 0; --bit)
      stages.emplace_back(pass.end_phase, pass.high_shift + bit);
  }
  return stages;
}

// Far more wires than the tests of the kernels can sort.
TEST(Passes, HoldEveryStageOnceAndInOrder) {
  Stages bitonic;
  for (int phase = 0; phase < 40; ++phase) {
    for (int dimension = phase; dimension >= 0; --dimension) bitonic.emplace_back(phase, dimension);
    for (int tile_bits = 10; tile_bits <= 13; ++tile_bits) {
      for (int run_bits = 5; run_bits < tile_bits; ++run_bits) {
        ASSERT_EQ(stages_in({phase + 1, tile_bits, run_bits}), bitonic) << tile_bits << ", " << run_bits;
      }
    }
  }
}

}  // namespace
}  // namespace hopsort
