#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>

#include <hopsort/error.hpp>
#include <hopsort/network.hpp>

namespace hopsort {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Layer = std::vector<Comparator>;

bool sorts(const std::vector<Comparator>& sequence, std::vector<int> keys) {
  for (const auto [smaller, larger] : sequence) {
    if (keys[smaller] > keys[larger]) std::swap(keys[smaller], keys[larger]);
  }
  return std::ranges::is_sorted(keys);
}

class Generator : public ::testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(All, Generator,
                         ::testing::Values("bitonic", "oddeven", "pairwise", "transposition", "balanced",
                                           "bose-nelson"));

TEST_P(Generator, SortsEveryInputOfZerosAndOnes) {
  for (Wire wires = 1; wires <= 13; ++wires) {
    const auto sequence = make_network(GetParam(), wires)->sequence();
    for (unsigned input = 0; input < 1U << wires; ++input) {
      std::vector<int> keys(wires);
      for (Wire wire = 0; wire < wires; ++wire) keys[wire] = input >> wire & 1;
      ASSERT_TRUE(sorts(sequence, keys)) << wires << " wires, input " << input;
    }
  }
}

TEST_P(Generator, SortsRandomKeysOnManyWires) {
  for (const Wire wires : {100, 255, 256, 257, 1025, 1500}) {
    std::mt19937 random(wires);
    std::vector<int> keys(wires);
    std::iota(keys.begin(), keys.end(), 0);
    std::ranges::shuffle(keys, random);
    EXPECT_TRUE(sorts(make_network(GetParam(), wires)->sequence(), keys)) << wires;
  }
}

TEST_P(Generator, LayersAreConsistent) {
  for (Wire wires = 1; wires <= 70; ++wires) {
    SCOPED_TRACE(wires);
    const NetworkPtr network = make_network(GetParam(), wires);
    std::vector<Layer> layers;
    std::size_t count = 0;
    for (std::size_t layer = 0; layer < network->depth(); ++layer) {
      layers.push_back(network->comparators(layer));
      count += layers.back().size();
      ASSERT_FALSE(layers.back().empty());
      ASSERT_EQ(network->first_alike(layer), std::ranges::find(layers, layers.back()) - layers.begin());

      std::vector<Meeting> meetings(wires);
      network->meetings(layer, 0, std::span(meetings).first(wires / 3));
      network->meetings(layer, wires / 3, std::span(meetings).subspan(wires / 3));
      for (Wire wire = 0; wire < wires; ++wire) {
        const Meeting other = meetings.at(meetings[wire].partner);
        ASSERT_EQ(other.partner, wire);
        ASSERT_EQ(meetings[wire].keeps_larger + other.keeps_larger, meetings[wire].partner != wire);
      }
    }
    ASSERT_EQ(network->comparator_count(), count);
  }
}

TEST(Generators, HaveThePublishedSizes) {
  const auto shape = [](const char* spec) {
    const NetworkPtr network = make_network(spec);
    return std::vector<std::uint64_t>{network->comparator_count(), network->depth()};
  };
  EXPECT_THAT(shape("bitonic:16"), ElementsAre(80, 10));
  EXPECT_THAT(shape("oddeven:16"), ElementsAre(63, 10));
  EXPECT_THAT(shape("pairwise:16"), ElementsAre(63, 10));
  EXPECT_THAT(shape("transposition:16"), ElementsAre(120, 16));
  EXPECT_THAT(shape("balanced:16"), ElementsAre(128, 16));
  EXPECT_EQ(shape("bose-nelson:9")[0], 27);
  EXPECT_EQ(shape("bose-nelson:1024")[0], 59049 - 1024);
  // Batcher's (n² - n + 4) 2^(n - 2) - 1 comparators on 2^n wires.
  EXPECT_THAT(shape("oddeven:2147483648"), ElementsAre((934ULL << 29) - 1, 496));
  EXPECT_THAT(shape("pairwise:2147483648"), ElementsAre((934ULL << 29) - 1, 496));
  EXPECT_THAT(shape("transposition:1000001"), ElementsAre(500000500000, 1000001));
}

TEST(Generators, BitonicDescendsOnlyOnAPowerOfTwo) {
  EXPECT_EQ(make_network("bitonic:4")->comparators(0), (Layer{{0, 1}, {3, 2}}));
  EXPECT_EQ(make_network("bitonic:5")->comparators(0), (Layer{{0, 1}, {2, 3}}));
  EXPECT_EQ(make_network("bitonic:5")->comparators(1), (Layer{{0, 3}, {1, 2}}));
  EXPECT_TRUE(make_network("bitonic:5")->is_bitonic());
  EXPECT_FALSE(make_network("oddeven:4")->is_bitonic());
}

TEST(NetworkSpec, RefusalsNameTheCause) {
  for (const auto& [spec, cause] : std::vector<std::pair<std::string, std::string>>{
           {"quick:8", "choose bitonic"},
           {"best.json", "write file:best.json"},
           {"oddeven", "such as oddeven:16"},
           {"oddeven:0", "from 1 to"},
           {"oddeven:8x", "whole number"},
           {"oddeven:-1", "whole number"},
           {"oddeven:4294967297", "from 1 to"},
           {"bose-nelson:32769", "at most 32768"},
       }) {
    EXPECT_THAT([&text = spec] { make_network(text); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }
}

TEST(ListedNetwork, TakesTheEarliestLayersAndKeepsTheOrder) {
  const Layer list = {{3, 2}, {1, 2}, {4, 5}, {3, 2}, {0, 6}};
  const NetworkPtr network = make_network(list);
  EXPECT_EQ(network->wires(), 7);
  EXPECT_EQ(network->depth(), 3);
  EXPECT_EQ(network->comparators(0), (Layer{{0, 6}, {3, 2}, {4, 5}}));
  EXPECT_EQ(network->sequence(), list);
  EXPECT_FALSE(network->is_generated());
  EXPECT_THROW(make_network(Layer{{1, 1}}), Error);
  EXPECT_THROW(make_network(Layer{{0, 4000000000}}), Error);
  EXPECT_THROW(make_network(Layer{}), Error);
}

}  // namespace
}  // namespace hopsort
