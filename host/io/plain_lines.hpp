#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <limits>
#include <vector>

#include "host/io/number.hpp"
#include "host/io/text.hpp"

// The fast path for the usual key file, whose lines hold one plain number and nothing else.
namespace hopsort {

/// Appends up to eight digits to `value`, with no branch on their number, and returns that number.
inline int append_digits(const char* text, std::uint64_t& value) {
  static_assert(std::endian::native == std::endian::little);
  static constexpr std::array<std::uint32_t, 9> kPowersOfTen = {
      1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
  constexpr std::uint64_t kEachByte = 0x0101010101010101;
  std::uint64_t digits = 0;
  std::memcpy(&digits, text, sizeof digits);
  digits ^= '0' * kEachByte;
  const int count = std::countr_zero(((digits + (0x80 - 10) * kEachByte) | digits) & 0x80 * kEachByte) / 8;
  // Drop the rest, in two shifts as it may be all 64 bits. Then join neighbours into twos, fours and eights.
  digits = digits << (32 - 4 * count) << (32 - 4 * count);
  digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
  digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
  digits = (digits * 10'000 + (digits >> 32)) & 0xFFFFFFFF;
  value = value * kPowersOfTen[count] + digits;
  return count;
}

/// The most that read_plain_number looks at for an integer: a sign and three words.
inline constexpr std::ptrdiff_t kPlainLookahead = 25;

/// Returns the number's end, or null unless `key` holds it exactly.
template <Key T>
const char* read_plain_number(const char* at, const char* end, T& key) {
  if constexpr (std::is_floating_point_v<T>) {
    const auto [stop, error] = std::from_chars(at, end, key);
    return error == std::errc{} && float_fit({at, stop}, key) == Fit::exact ? stop : nullptr;
  } else {
    const std::uint64_t negative = *at == '-' ? 1 : 0;
    const char* const digits = at + negative;
    std::uint64_t magnitude = 0;
    int count = append_digits(digits, magnitude);
    if (count == 8) count += append_digits(digits + 8, magnitude);
    if (count == 16) count += append_digits(digits + 16, magnitude);
    if (count > std::numeric_limits<std::uint64_t>::digits10) {
      const auto [stop, error] = std::from_chars(at, end, key);
      return error == std::errc{} && key != 0 ? stop : nullptr;
    }
    key = static_cast<T>((magnitude ^ -negative) + negative);
    // Negative keys reach one further; -0 wraps around, and is left to the caller.
    const bool fits =
        magnitude - negative <= std::numeric_limits<T>::max() && (std::is_signed_v<T> || negative == 0);
    return count > 0 && fits ? digits + count : nullptr;
  }
}

/// Reads keys up to the first line that is not plain or is near the end, and returns the text from there.
template <Key T>
std::string_view read_plain_lines(std::string_view text, std::vector<T>& keys) {
  const char* at = text.data();
  const char* const end = at + text.size();
  while (end - at > kPlainLookahead) {
    T key;
    const char* const stop = read_plain_number(at, end, key);
    if (stop == nullptr || stop == end || !is_line_end(*stop)) break;
    keys.push_back(key);
    for (at = stop + 1; at != end && is_line_end(*at);) ++at;
  }
  return {at, end};
}

}  // namespace hopsort
