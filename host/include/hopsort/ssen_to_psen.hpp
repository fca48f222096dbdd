#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include <hopsort/topology.hpp>

namespace hopsort {

struct PsenConstruction {
  /// Lower node first, in the order in which they were added.
  std::vector<Link> added_links;
  /// How often step S2 looked a link up: the algorithm's running time.
  std::uint64_t lookups = 0;
};

/// Runs Lee's algorithm SSEN_to_PSEN on the shuffle-exchange network of 2^bits nodes.
/// The recursion stops after `levels` levels, so 1 makes only the two halves independent.
PsenConstruction ssen_to_psen(int bits, int levels = std::numeric_limits<int>::max());

}  // namespace hopsort
