#pragma once

#include <algorithm>
#include <random>
#include <set>
#include <vector>

#include <hopsort/topology.hpp>

// Plain versions of what the library does quickly, and graphs to try them on.
namespace hopsort::testing {

inline const std::vector<const char*> kSmallSpecs = {"hypercube:0",
                                                     "hypercube:5",
                                                     "rdn:1:hypercube:2",
                                                     "rdn:2:hypercube:1",
                                                     "dualcube:1",
                                                     "dualcube:3",
                                                     "ssen:1",
                                                     "ssen:2",
                                                     "ssen:3",
                                                     "ssen:7",
                                                     "ssen:8",
                                                     "psen:1",
                                                     "psen:2",
                                                     "psen:3",
                                                     "psen:8",
                                                     "ring:1",
                                                     "ring:2",
                                                     "ring:3",
                                                     "ring:12",
                                                     "mesh:1",
                                                     "mesh:7",
                                                     "mesh:4x1x5",
                                                     "mesh:2x3x2",
                                                     "torus:1x1",
                                                     "torus:2x2x2",
                                                     "torus:3x1x4",
                                                     "torus:6x2x5",
                                                     "ccc:1",
                                                     "ccc:2",
                                                     "ccc:3",
                                                     "ccc:4",
                                                     "ccc:5",
                                                     "wk:3:0",
                                                     "wk:2:5",
                                                     "wk:3:5",
                                                     "wk:4:3",
                                                     "wk:6:1",
                                                     "wk:5:3",
                                                     "butterfly:0",
                                                     "butterfly:1",
                                                     "butterfly:5",
                                                     "rdn:1:ssen:3",
                                                     "rdn:1:psen:3",
                                                     "rdn:2:ring:1",
                                                     "rdn:1:mesh:3x2",
                                                     "rdn:1:ccc:2",
                                                     "rdn:1:wk:3:2",
                                                     "rdn:1:butterfly:1",
                                                     "rdn:1:rdn:1:ring:2"};

inline std::set<Link> links_of(const Topology& topology) {
  std::set<Link> links;
  for (Node node = 0; node < topology.nodes(); ++node) {
    for (Port port = 0; port < topology.ports_at(node); ++port) {
      const Node other = topology.neighbour(node, port);
      if (other != node) links.insert(std::minmax(node, other));
    }
  }
  return links;
}

inline std::vector<std::size_t> plain_distances(const Topology& topology, Node source) {
  std::vector<std::size_t> found(topology.nodes(), topology.nodes());
  found[source] = 0;
  std::vector<Node> queue = {source};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (Port port = 0; port < topology.ports_at(queue[i]); ++port) {
      const Node next = topology.neighbour(queue[i], port);
      if (found[next] != topology.nodes()) continue;
      found[next] = found[queue[i]] + 1;
      queue.push_back(next);
    }
  }
  return found;
}

/// The same graph, without its formulas and its symmetries.
inline TopologyPtr as_list(const Topology& topology) {
  const std::set<Link> links = links_of(topology);
  return make_topology(std::vector(links.begin(), links.end()));
}

/// A random tree and `extra` random links. With `hubs`, the tree's parents are mostly the first few nodes.
inline TopologyPtr random_graph(Node nodes, Node extra, bool hubs = false) {
  std::mt19937 random(nodes + extra);
  std::vector<Link> links;
  for (Node node = 1; node < nodes; ++node)
    links.emplace_back(node, random() % (hubs ? 1 + node / 100 : node));
  for (Node link = 0; link < extra; ++link) {
    const Node one = random() % nodes;
    links.emplace_back(one, random() % nodes);
  }
  return make_topology(links);
}

}  // namespace hopsort::testing
