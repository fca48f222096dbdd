#pragma once

#include <cstdint>

namespace hopsort {

/// A one-to-one scramble of 64 bits (SplitMix64's).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// Random numbers that are the same on every machine, which the standard distributions are not, and of
/// which any thread can take any stretch.
class RandomStream {
 public:
  explicit constexpr RandomStream(std::uint64_t seed) : origin_(scramble(seed)) {}

  constexpr std::uint64_t at(std::uint64_t index) const {
    return scramble(origin_ + (index + 1) * 0x9e3779b97f4a7c15);
  }
  constexpr std::uint64_t next() { return at(drawn_++); }
  constexpr std::uint32_t below(std::uint32_t bound) { return (next() >> 32) * bound >> 32; }

 private:
  std::uint64_t origin_;
  std::uint64_t drawn_ = 0;
};

}  // namespace hopsort
