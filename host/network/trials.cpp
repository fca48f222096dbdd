#include "host/network/trials.hpp"

#include <algorithm>
#include <bit>

#include "kernels/cpu/memory.hpp"

namespace hopsort {

Trials::Trials(Wire wires, std::span<const Comparator> sequence) : sequence_(sequence), random_(wires) {
  require_memory(2.0 * wires * sizeof(Lanes), "verifying the network");
  inputs_.resize(wires);
  swapped_.resize(sequence.size());
}

void Trials::run_random() {
  // A fault near the first or the last wire shows only with few zeros or few ones, so each word has its own
  // share of ones: random words are joined by AND or OR, and the last few joins are alike.
  const int bits = std::bit_width(inputs_.size());
  for (std::size_t word = 0; word < kWords; ++word) {
    constexpr int kFreeJoins = 3;
    const int joins = kFreeJoins + (word % 2 == 0 ? 0 : static_cast<int>(random_() % bits));
    const std::uint64_t by_or =
        random_() % (1 << kFreeJoins) | (random_() % 2 == 0 ? 0 : ~0ULL << kFreeJoins);
    for (Lanes& lanes : inputs_) {
      std::uint64_t keys = random_();
      for (int join = 0; join < joins; ++join)
        keys = (by_or >> join & 1) != 0 ? keys | random_() : keys & random_();
      lanes[word] = keys;
    }
  }
  run();
}

void Trials::run_descending(Wire first) {
  for (std::size_t wire = 0; wire < inputs_.size(); ++wire) {
    for (std::size_t word = 0; word < kWords; ++word) {
      const std::size_t ones = first + 64 * word;  // in the word's first input
      const std::size_t zero_lanes = wire < ones ? 0 : wire - ones + 1;
      inputs_[wire][word] = zero_lanes < 64 ? ~0ULL << zero_lanes : 0;
    }
  }
  run();
}

void Trials::run_around(const ZeroOneKeys& input) {
  for (std::size_t wire = 0; wire < inputs_.size(); ++wire) inputs_[wire].fill(input[wire] != 0 ? ~0ULL : 0);
  for (std::size_t lane = 1; lane < kBatch; ++lane) {
    for (std::size_t flip = 0; flip <= lane / 64; ++flip) {
      inputs_[random_() % inputs_.size()][lane / 64] ^= 1ULL << lane % 64;
    }
  }
  run();
}

void Trials::run() {
  outputs_ = inputs_;
  Lanes* const keys = outputs_.data();
  std::uint8_t* swapped = swapped_.data();
  for (const auto [smaller, larger] : sequence_) {
    const Lanes a = keys[smaller];
    const Lanes b = keys[larger];
    std::uint64_t swaps = 0;
    for (std::size_t word = 0; word < kWords; ++word) {
      swaps |= a[word] & ~b[word];
      keys[smaller][word] = a[word] & b[word];
      keys[larger][word] = a[word] | b[word];
    }
    *swapped++ |= swaps != 0 ? 1 : 0;
  }
  count_ += kBatch;
  if (failed_input_.empty()) keep_first_failure();
}

void Trials::keep_first_failure() {
  for (std::size_t word = 0; word < kWords; ++word) {
    std::uint64_t unsorted = 0;
    for (std::size_t wire = 1; wire < outputs_.size(); ++wire) {
      unsorted |= outputs_[wire - 1][word] & ~outputs_[wire][word];
    }
    if (unsorted == 0) continue;
    const int lane = std::countr_zero(unsorted);
    for (const Lanes& lanes : inputs_) failed_input_.push_back(lanes[word] >> lane & 1);
    for (const Lanes& lanes : outputs_) failed_output_.push_back(lanes[word] >> lane & 1);
    return;
  }
}

}  // namespace hopsort
