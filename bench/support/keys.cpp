#include "bench/support/keys.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>

#include <hopsort/error.hpp>

#include "kernels/common/key_order.hpp"
#include "kernels/common/random.hpp"
#include "kernels/cpu/parallel.hpp"

namespace hopsort::bench {

constexpr std::size_t kKeysPerTask = std::size_t{1} << 14;

std::vector<std::size_t> row_offsets(std::size_t rows, std::size_t length) {
  std::vector<std::size_t> offsets(rows + 1);
  for (std::size_t row = 0; row <= rows; ++row) offsets[row] = row * length;
  return offsets;
}

std::vector<std::size_t> random_offsets(std::size_t key_count, std::size_t mean_length) {
  RandomStream random(mean_length);
  std::vector<std::size_t> offsets = {0};
  while (offsets.back() < key_count) {
    offsets.push_back(std::min(key_count, offsets.back() + 1 + random.below(2 * mean_length - 1)));
  }
  return offsets;
}

template <Key T>
Workload<T>::Workload(std::vector<std::size_t> offsets, Signs signs)
    : offsets_(std::move(offsets)), keys_(offsets_.back()), signs_(signs) {}

// Drawing and checking use the benchmark's threads, so that no core falls asleep between two sorts.
template <Key T>
void Workload<T>::refresh() {
  ++refreshes_;
  const int dropped_bits = signs_ == Signs::any ? 0 : 65 - 8 * sizeof(T);
  parallel_for(keys_.size(), kKeysPerTask, [&](std::size_t begin, std::size_t end) {
    RandomStream random(scramble(refreshes_) + begin);
    for (T& key : keys().subspan(begin, end - begin)) {
      key = static_cast<T>(static_cast<std::int64_t>(random.next() >> dropped_bits));
    }
  });
  checksum_ = checksum(false);
}

// The same for any order within the segments, but not for a key that moved to another.
template <Key T>
std::uint64_t Workload<T>::checksum(bool must_be_sorted) const {
  std::atomic<std::uint64_t> total = 0;
  parallel_for(keys_.size(), kKeysPerTask, [&](std::size_t begin, std::size_t end) {
    std::uint64_t sum = 0;
    for (std::size_t segment = std::ranges::upper_bound(offsets_, begin) - offsets_.begin() - 1; begin < end;
         ++segment) {
      const std::size_t stop = std::min(end, offsets_[segment + 1]);
      const T* with_next = keys_.data() + std::min(stop + 1, offsets_[segment + 1]);
      if (must_be_sorted && !std::is_sorted(keys_.data() + begin, with_next)) {
        throw CheckFailed("segment " + std::to_string(segment) + " came out unsorted");
      }
      for (; begin < stop; ++begin) sum += scramble(std::bit_cast<CodeOf<T>>(keys_[begin]) + (segment << 32));
    }
    total += sum;
  });
  return total;
}

template <Key T>
void Workload<T>::check_sorted() const {
  if (checksum(true) != checksum_) throw CheckFailed("the keys that came out are not those that went in");
}

// Pairs of key and position that rise strictly cannot repeat a position, so they are a permutation.
template <Key T>
void Workload<T>::check_order(std::span<const std::uint32_t> order) const {
  for (std::size_t segment = 0; segment + 1 < offsets_.size(); ++segment) {
    const std::size_t first = offsets_[segment];
    const std::size_t end = offsets_[segment + 1];
    const auto entry = [&](std::size_t i) { return std::pair(keys_[first + order[i]], order[i]); };
    for (std::size_t i = first; i < end; ++i) {
      if (order[i] >= end - first || (i > first && entry(i) <= entry(i - 1))) {
        throw CheckFailed("the order of segment " + std::to_string(segment) + " is not its stable argsort");
      }
    }
  }
}

#define HOPSORT_INSTANTIATE(T) template class Workload<T>;
HOPSORT_FOR_EACH_KEY(HOPSORT_INSTANTIATE)

}  // namespace hopsort::bench
