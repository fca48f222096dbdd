#pragma once

#include <cstddef>
#include <cstdint>

#include "host/topology/adjacency.hpp"

namespace hopsort {

/// Each node has a row of bits, one for each source of a search: whether that source has reached the node.
inline constexpr std::size_t kReachWords = 8;
inline constexpr std::size_t kSourcesPerSweep = 64 * kReachWords;

/// Takes all searches one hop further, and returns how many bits of `after` are set. Rows are aligned.
std::uint64_t sweep_reach(const Adjacency& graph, const std::uint64_t* before, std::uint64_t* after);

}  // namespace hopsort
