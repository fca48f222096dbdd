#include "host/engine/sort_check.hpp"

#include <algorithm>
#include <atomic>

#include "kernels/common/key_order.hpp"
#include "kernels/common/random.hpp"
#include "kernels/cpu/parallel.hpp"

namespace hopsort {
namespace {

/// The sum of term(segment, its keys, index) over every key.
template <class Term>
std::uint64_t sum_over_keys(const Keys& keys, std::span<const std::size_t> offsets, Term term) {
  std::atomic<std::uint64_t> total = 0;
  std::visit(
      [&](const auto& typed) {
        for (std::size_t segment = 0; segment + 1 < offsets.size(); ++segment) {
          const auto* first = typed.data() + offsets[segment];
          parallel_for(offsets[segment + 1] - offsets[segment], 1 << 16,
                       [&](std::size_t begin, std::size_t end) {
                         std::uint64_t sum = 0;
                         for (std::size_t i = begin; i < end; ++i) sum += term(segment, first, i);
                         total += sum;
                       });
        }
      },
      keys);
  return total;
}

}  // namespace

std::uint64_t fingerprint(const Keys& keys, std::span<const std::size_t> offsets) {
  return sum_over_keys(keys, offsets, [](std::size_t segment, const auto* first, std::size_t i) {
    return RandomStream(segment).at(encode_key(first[i]));
  });
}

bool segments_ascend(const Keys& keys, std::span<const std::size_t> offsets) {
  const auto descents =
      sum_over_keys(keys, offsets, [](std::size_t /*segment*/, const auto* first, std::size_t i) {
        return i > 0 && encode_key(first[i]) < encode_key(first[i - 1]) ? 1U : 0U;
      });
  return descents == 0;
}

}  // namespace hopsort
