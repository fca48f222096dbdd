#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "kernels/common/routing_tables.hpp"
#include "kernels/cpu/parallel.hpp"

namespace hopsort {

/// Slots for one task of a plain pass over all of them.
inline constexpr std::size_t kSlotGrain = 1 << 16;

/// Word b of the result holds bit b of each of up to 64 values.
std::array<PlaneWord, 32> slice_bits(std::span<const std::uint32_t> values);

/// Plane b holds bit b of each slot's value.
std::vector<Plane> bit_planes(std::span<const std::uint32_t> values, int bits);

/// The slots for which `holds` is true.
template <class Predicate>
Plane plane_where(Slot slots, Predicate holds) {
  Plane plane(plane_words(slots), 0);
  parallel_for(slots, kSlotGrain, [&](std::size_t begin, std::size_t end) {
    for (Slot slot = begin; slot < end; ++slot) {
      plane[slot / kSlotsPerWord] |= static_cast<PlaneWord>(holds(slot)) << slot % kSlotsPerWord;
    }
  });
  return plane;
}

/// The bits of a plane's word that stand for real slots.
inline PlaneWord real_slots(Slot slots, std::size_t word) {
  const std::size_t left = slots - word * kSlotsPerWord;
  return left >= kSlotsPerWord ? ~PlaneWord{0} : (PlaneWord{1} << left) - 1;
}

}  // namespace hopsort
