#include <gtest/gtest.h>

#include <filesystem>

#include "host/io/input_file.hpp"
#include "tests/fuzz/targets.hpp"

namespace hopsort {
namespace {

// A seed's name says what its parser should do: those that start with "bad" are refused.
TEST(Seeds, AreAcceptedOrRefusedAsNamed) {
  int seeds = 0;
  for (const auto& folder : std::filesystem::directory_iterator(HOPSORT_SEEDS)) {
    for (const auto& seed : std::filesystem::directory_iterator(folder)) {
      const InputFile file(seed.path());
      EXPECT_EQ(fuzz::run_target(folder.path().filename().native(), Input(file).bytes),
                !seed.path().filename().native().starts_with("bad"))
          << seed.path();
      ++seeds;
    }
  }
  EXPECT_GT(seeds, 0);
}

}  // namespace
}  // namespace hopsort
