#pragma once

#include <cstddef>
#include <cstdint>

#include <hopsort/progress.hpp>

#include "kernels/common/routing_tables.hpp"

namespace hopsort::cpu {

/// How many codes run_routed needs room for. Those after the last slot's only fill up a vector.
constexpr std::size_t padded_codes(Slot slots, std::size_t block) {
  return block == 1 ? plane_words(slots) * kSlotsPerWord : slots * block;
}

/// The routed engine. `codes` holds `block` codes for each slot, in any order within a block.
/// Returns the hops that it counted. Code is std::uint32_t or std::uint64_t.
template <class Code>
std::uint64_t run_routed(const RoutingTables& tables, Buffer<Code>& codes, std::size_t block,
                         Progress& progress);

}  // namespace hopsort::cpu
