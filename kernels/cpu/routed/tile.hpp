#pragma once

#include <cstdint>

#include "kernels/common/routing_tables.hpp"

// One stage on a run of slots short enough that their messages' positions stay in the first-level cache.
// Runs start and end at multiples of kSlotsPerWord; padding slots have no links.
namespace hopsort::cpu {

inline constexpr Slot kTileSlots = 2048;

struct Tile {
  Slot first;
  Slot count;
  alignas(64) Slot arrivals[kTileSlots];
};

/// Follows each slot's route to its end, and returns the hops.
std::uint64_t follow_routes(const LinkTable& links, const RoutesView& routes, Tile& tile);

/// Each slot keeps the smaller or the larger of its own code and the one where its route ends.
void exchange(const Tile& tile, const RolesView& roles, const std::uint32_t* from, std::uint32_t* to);
void exchange(const Tile& tile, const RolesView& roles, const std::uint64_t* from, std::uint64_t* to);

/// Each slot leaves its code where its route ends.
void deliver(const Tile& tile, const std::uint32_t* from, std::uint32_t* to);
void deliver(const Tile& tile, const std::uint64_t* from, std::uint64_t* to);

}  // namespace hopsort::cpu
