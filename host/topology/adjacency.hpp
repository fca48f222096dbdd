#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hopsort/topology.hpp>

#include "kernels/cpu/memory.hpp"

namespace hopsort {

/// Sets `out` to the nodes that are linked to `node`, each once, in ascending order.
void list_neighbours(const Topology& topology, Node node, std::vector<Node>& out);

/// Calls visit(low, high) for every link, in ascending order.
template <class Visit>
void for_each_link(const Topology& topology, Visit visit) {
  std::vector<Node> neighbours;
  for (Node node = 0; node < topology.nodes(); ++node) {
    list_neighbours(topology, node, neighbours);
    for (const Node other : neighbours) {
      if (node < other) visit(node, other);
    }
  }
}

/// Every node's neighbours in ascending order, for the algorithms that search a graph.
class Adjacency {
 public:
  /// The links are distinct and sorted, each with its lower node first.
  Adjacency(Node nodes, std::span<const Link> links);
  explicit Adjacency(const Topology& topology);

  Node nodes() const { return static_cast<Node>(starts_.size() - 1); }
  std::size_t links() const { return targets_.size() / 2; }
  Node degree(Node node) const { return starts_[node + 1] - starts_[node]; }
  Node max_degree() const;
  std::span<const Node> around(Node node) const { return {targets_.data() + starts_[node], degree(node)}; }

 private:
  Buffer<std::uint32_t> starts_;
  Buffer<Node> targets_;
};

/// These two may repeat a neighbour, or give the node itself.
template <class Visit>
void for_each_neighbour(const Topology& topology, Node node, const Visit& visit) {
  for (Port port = 0, ports = topology.ports_at(node); port < ports; ++port)
    visit(topology.neighbour(node, port));
}

template <class Visit>
void for_each_neighbour(const Adjacency& graph, Node node, const Visit& visit) {
  for (const Node other : graph.around(node)) visit(other);
}

/// Breadth-first search. Calls visit(distance, the nodes at that distance) from the source outwards.
template <class Graph, class Visit>
void search_levels(const Graph& graph, Node source, const Visit& visit) {
  std::vector<std::uint64_t> seen(graph.nodes() / 64 + 1);
  std::vector<Node> level;
  std::vector<Node> next;
  const auto reach = [&](Node node) {
    const std::uint64_t bit = std::uint64_t{1} << node % 64;
    if ((seen[node / 64] & bit) != 0) return;
    seen[node / 64] |= bit;
    next.push_back(node);
  };
  reach(source);
  for (Node distance = 0; !next.empty(); ++distance) {
    level.swap(next);
    next.clear();
    visit(distance, std::span<const Node>(level));
    for (const Node node : level) for_each_neighbour(graph, node, reach);
  }
}

inline constexpr Node kUnreached = ~Node{0};

std::vector<Node> distances_from(const Adjacency& graph, Node source);

}  // namespace hopsort
