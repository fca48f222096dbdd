#include "bench/topology/graphs.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <string>

#include "host/topology/adjacency.hpp"

namespace hopsort::bench {

std::vector<Link> links_of(const Topology& topology) {
  std::vector<Link> links;
  for_each_link(topology, [&](Node low, Node high) { links.emplace_back(low, high); });
  return links;
}

TopologyPtr make_graph(std::string_view name) {
  const std::string rest(name.substr(name.find(':') + 1));
  if (name.starts_with("list:")) return make_topology(links_of(*make_topology(rest)));
  const bool is_tree = name.starts_with("tree:");
  if (!is_tree && !name.starts_with("random:")) return make_topology(name);

  std::vector<Node> order(std::stoul(rest));
  std::iota(order.begin(), order.end(), 0);
  std::mt19937 random(order.size());
  std::vector<Link> links;
  for (int round = 0; round < (is_tree ? 1 : 2); ++round) {
    std::ranges::shuffle(order, random);
    for (std::size_t i = 1; i < order.size(); ++i)
      links.emplace_back(order[i], order[is_tree ? random() % i : i - 1]);
    if (!is_tree) links.emplace_back(order.front(), order.back());
  }
  return make_topology(links);
}

}  // namespace hopsort::bench
