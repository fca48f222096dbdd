#pragma once

#include <memory>
#include <vector>

#include "host/topology/adjacency.hpp"
#include "host/topology/path_finder.hpp"

namespace hopsort {

/// Shortest routes in any connected graph, which must outlive this. A port is an index into a node's
/// neighbours. Trees that hang off the graph have one way in and out, so only the core is searched.
class GraphRouter {
 public:
  explicit GraphRouter(const Adjacency& graph);

  void route(Node from, Node to, std::vector<Port>& ports) const;

 private:
  std::vector<Link> strip_trees();

  const Adjacency& graph_;
  std::vector<Node> parents_;
  /// When each node was stripped, always before its parent; kUnreached in the core.
  std::vector<Node> ranks_;
  Adjacency core_;
  std::unique_ptr<PathFinder> finder_;
};

}  // namespace hopsort
