#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "host/topology/adjacency.hpp"

namespace hopsort {

/// Shortest paths in a graph that has no formula for them. Thread-safe.
class PathFinder {
 public:
  virtual ~PathFinder() = default;

  /// Appends the nodes after `from`, up to `to`, which is another node. Returns the work that this took,
  /// in links looked at. Among equal paths, the choice depends on the two ends alone.
  virtual std::size_t append_path(Node from, Node to, std::vector<Node>& path) const = 0;
};

/// The finder that is fastest on this graph, which must outlive it. Its links are all connected and there
/// is at least one; nodes without links are ignored.
std::unique_ptr<PathFinder> make_path_finder(const Adjacency& graph);

}  // namespace hopsort
