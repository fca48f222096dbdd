#include "host/plan/planes.hpp"

namespace hopsort {
namespace {

/// Swaps the off-diagonal quarters of every square of 2·Side rows, in both halves of the words at once.
template <int Side>
void transpose_quarters(std::array<PlaneWord, 32>& rows) {
  constexpr PlaneWord kLowColumns = ~PlaneWord{0} / ((PlaneWord{1} << Side) + 1);
  for (int square = 0; square < 32; square += 2 * Side) {
    for (int row = square; row < square + Side; ++row) {
      const PlaneWord differing = (rows[row] >> Side ^ rows[row + Side]) & kLowColumns;
      rows[row] ^= differing << Side;
      rows[row + Side] ^= differing;
    }
  }
  if constexpr (Side > 1) transpose_quarters<Side / 2>(rows);
}

}  // namespace

std::array<PlaneWord, 32> slice_bits(std::span<const std::uint32_t> values) {
  std::array<std::uint32_t, kSlotsPerWord> all{};
  std::ranges::copy(values, all.begin());
  std::array<PlaneWord, 32> rows;
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = all[i] | PlaneWord{all[i + 32]} << 32;
  transpose_quarters<16>(rows);
  return rows;
}

std::vector<Plane> bit_planes(std::span<const std::uint32_t> values, int bits) {
  std::vector<Plane> planes(bits);
  for (Plane& plane : planes) plane.resize(plane_words(values.size()));
  parallel_for(values.size(), kSlotGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t first = begin; first < end; first += kSlotsPerWord) {
      const auto sliced =
          slice_bits(values.subspan(first, std::min<std::size_t>(kSlotsPerWord, end - first)));
      for (int bit = 0; bit < bits; ++bit) planes[bit][first / kSlotsPerWord] = sliced[bit];
    }
  });
  return planes;
}

}  // namespace hopsort
