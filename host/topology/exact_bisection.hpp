#pragma once

#include <cstdint>

#include "host/topology/adjacency.hpp"

namespace hopsort {

/// The smaller half of a narrowest bisection of at most 32 nodes, a bit for each node.
std::uint32_t narrowest_half(const Adjacency& graph);

}  // namespace hopsort
