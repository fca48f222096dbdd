#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <random>
#include <type_traits>
#include <vector>

// Inputs and expected results that owe nothing to the product's own key order.
namespace hopsort::testing {

using KeyTypes = ::testing::Types<std::int32_t, std::uint32_t, float, std::int64_t, std::uint64_t, double>;

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// Any bit pattern, with many repeats and extreme values among them.
template <class T>
std::vector<T> awkward_keys(std::size_t count, std::uint64_t seed) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> special = {T{0}, T{1}, Limits::max(), Limits::lowest(), std::bit_cast<T>(~BitsOf<T>{0})};
  if constexpr (std::is_floating_point_v<T>) {
    special.insert(special.end(), {-T{0}, Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN(),
                                   -Limits::quiet_NaN(), Limits::denorm_min()});
  }
  std::mt19937_64 random(seed);
  std::vector<T> keys(count);
  for (T& key : keys) {
    key = random() % 8 == 0 ? special[random() % special.size()]
                            : std::bit_cast<T>(static_cast<BitsOf<T>>(random()));
  }
  return keys;
}

/// The argsort's order: NaNs last and tied, zeros tied.
template <class T>
bool less_with_ties(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    if (std::isnan(a) || std::isnan(b)) return !std::isnan(a);
  }
  return a < b;
}

/// The sort's order: also -0.0 before +0.0; NaNs positive ones first by rising bits, then negative ones
/// by falling bits.
template <class T>
bool less_in_total(T a, T b) {
  if (less_with_ties(a, b) || less_with_ties(b, a)) return less_with_ties(a, b);
  if constexpr (std::is_floating_point_v<T>) {
    if (std::signbit(a) != std::signbit(b)) return std::signbit(a) != std::isnan(a);
    const auto bits_a = std::bit_cast<BitsOf<T>>(a);
    const auto bits_b = std::bit_cast<BitsOf<T>>(b);
    return std::signbit(a) ? bits_b < bits_a : bits_a < bits_b;
  }
  return false;
}

/// For comparing results exactly, NaNs and zeros included.
template <class T>
std::vector<BitsOf<T>> bits_of(const std::vector<T>& keys) {
  std::vector<BitsOf<T>> bits(keys.size());
  std::transform(keys.begin(), keys.end(), bits.begin(), [](T key) { return std::bit_cast<BitsOf<T>>(key); });
  return bits;
}

template <class T>
std::vector<T> sorted_segments(std::vector<T> keys, const std::vector<std::size_t>& offsets) {
  for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
    std::sort(keys.data() + offsets[i], keys.data() + offsets[i + 1], less_in_total<T>);
  }
  return keys;
}

template <class T>
std::vector<T> sorted_rows(std::vector<T> keys, std::size_t row_length) {
  for (std::size_t first = 0; first < keys.size(); first += row_length) {
    std::sort(keys.data() + first, keys.data() + first + row_length, less_in_total<T>);
  }
  return keys;
}

template <class T>
std::vector<T> sorted_keys(const std::vector<T>& keys) {
  return sorted_rows(keys, keys.size());
}

template <class T>
std::vector<std::uint32_t> stable_order(const std::vector<T>& keys, std::size_t row_length) {
  std::vector<std::uint32_t> order(keys.size());
  for (std::size_t first = 0; first < keys.size(); first += row_length) {
    std::uint32_t* row = order.data() + first;
    std::iota(row, row + row_length, 0);
    std::stable_sort(row, row + row_length, [&](std::uint32_t a, std::uint32_t b) {
      return less_with_ties(keys[first + a], keys[first + b]);
    });
  }
  return order;
}

}  // namespace hopsort::testing
