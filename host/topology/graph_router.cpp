#include "host/topology/graph_router.hpp"

#include <algorithm>

namespace hopsort {

GraphRouter::GraphRouter(const Adjacency& graph)
    : graph_(graph),
      parents_(graph.nodes()),
      ranks_(graph.nodes(), kUnreached),
      core_(graph.nodes(), strip_trees()),
      finder_(core_.links() > 0 ? make_path_finder(core_) : nullptr) {}

/// Returns the links that are left.
std::vector<Link> GraphRouter::strip_trees() {
  const auto in_core = [&](Node node) { return ranks_[node] == kUnreached; };
  std::vector<Node> degrees(graph_.nodes());
  std::vector<Node> leaves;
  for (Node node = 0; node < graph_.nodes(); ++node) {
    degrees[node] = graph_.degree(node);
    if (degrees[node] == 1) leaves.push_back(node);
  }
  for (Node rank = 0; rank < leaves.size(); ++rank) {
    const Node leaf = leaves[rank];
    if (degrees[leaf] == 0) break;  // the root of a graph that is all tree
    ranks_[leaf] = rank;
    parents_[leaf] = *std::ranges::find_if(graph_.around(leaf), in_core);
    if (--degrees[parents_[leaf]] == 1) leaves.push_back(parents_[leaf]);
  }

  std::vector<Link> links;
  for (Node node = 0; node < graph_.nodes(); ++node) {
    for (const Node other : graph_.around(node)) {
      if (node < other && in_core(node) && in_core(other)) links.emplace_back(node, other);
    }
  }
  return links;
}

void GraphRouter::route(Node from, Node to, std::vector<Port>& ports) const {
  thread_local std::vector<Node> thread_path;
  thread_local std::vector<Node> thread_descent;
  std::vector<Node>& path = thread_path;
  std::vector<Node>& descent = thread_descent;
  path.assign(1, from);
  descent.clear();
  while (ranks_[from] != ranks_[to]) {
    if (ranks_[from] < ranks_[to]) {
      from = parents_[from];
      path.push_back(from);
    } else {
      descent.push_back(to);
      to = parents_[to];
    }
  }
  if (from != to) finder_->append_path(from, to, path);
  path.insert(path.end(), descent.rbegin(), descent.rend());

  for (std::size_t hop = 1; hop < path.size(); ++hop) {
    const auto neighbours = graph_.around(path[hop - 1]);
    ports.push_back(static_cast<Port>(std::ranges::lower_bound(neighbours, path[hop]) - neighbours.begin()));
  }
}

}  // namespace hopsort
