#pragma once

#include <string_view>
#include <vector>

#include <hopsort/topology.hpp>

namespace hopsort::bench {

std::vector<Link> links_of(const Topology& topology);

/// A spec; "list:SPEC" for the same graph as a file would give it, without formulas or symmetries;
/// "random:N" for two random cycles through N nodes; or "tree:N" for a random tree.
TopologyPtr make_graph(std::string_view name);

}  // namespace hopsort::bench
