#pragma once

#include <array>
#include <random>
#include <span>

#include <hopsort/verify.hpp>

namespace hopsort {

/// Runs a network on inputs of zeros and ones, one in each bit of a word: min is AND, and max is OR.
class Trials {
 public:
  static constexpr std::size_t kWords = 4;
  static constexpr std::size_t kBatch = 64 * kWords;

  Trials(Wire wires, std::span<const Comparator> sequence);

  // Each runs one batch of inputs.

  /// Random inputs, from nearly all zeros to nearly all ones.
  void run_random();
  /// Ones and then zeros, with `first`, `first` + 1, ... ones.
  void run_descending(Wire first);
  /// This input, and others that differ from it on a few wires.
  void run_around(const ZeroOneKeys& input);

  std::uint64_t count() const { return count_; }
  bool has_swapped(std::size_t position) const { return swapped_[position] != 0; }
  /// The first input that came out unsorted, and how; else empty.
  const ZeroOneKeys& failed_input() const { return failed_input_; }
  const ZeroOneKeys& failed_output() const { return failed_output_; }

 private:
  using Lanes = std::array<std::uint64_t, kWords>;

  void run();
  void keep_first_failure();

  std::span<const Comparator> sequence_;
  std::vector<Lanes> inputs_;  // by wire
  std::vector<Lanes> outputs_;
  std::vector<std::uint8_t> swapped_;
  std::mt19937_64 random_;
  std::uint64_t count_ = 0;
  ZeroOneKeys failed_input_;
  ZeroOneKeys failed_output_;
};

}  // namespace hopsort
