#pragma once

#include <vector>

#include <hopsort/topology.hpp>

namespace hopsort {

inline constexpr Port kExchange = 0;
inline constexpr int kPsenLeastWidth = 2;

/// The port that rotates the low `width` bits left. The next one rotates them right.
constexpr Port left_port(int width, int least_width) {
  return static_cast<Port>(1 + 2 * (width - least_width));
}

/// Appends a shortest path that stays inside the smallest aligned block holding both nodes.
void route_on_psen(Node from, Node to, std::vector<Port>& ports);

}  // namespace hopsort
