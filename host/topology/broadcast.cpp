#include <algorithm>
#include <functional>

#include <hopsort/topology_report.hpp>

#include "host/topology/adjacency.hpp"
#include "host/topology/dual_net.hpp"

namespace hopsort {
namespace {

constexpr double kBytesPerNode = 48;

/// In the own cluster, across, in every cluster of the other side, and across again.
Broadcast broadcast_on_dual_net(const DualNet& net, const Broadcast& inside) {
  require_memory(1.0 * net.nodes() * sizeof(Broadcast::Delivery), "the broadcast");
  Broadcast all{.deliveries = std::vector<Broadcast::Delivery>(net.nodes())};
  const auto deliver = [&](DualNet::Address sender, DualNet::Address receiver, std::uint32_t step) {
    all.deliveries[net.node_at(receiver)] = {net.node_at(sender), step};
    all.steps = std::max(all.steps, step);
  };
  const auto in_cluster = [&](Node side, Node cluster, std::uint32_t steps_before) {
    for (Node member = 1; member < net.inner().nodes(); ++member) {
      const auto [sender, step] = inside.deliveries[member];
      deliver({side, cluster, sender}, {side, cluster, member}, steps_before + step);
    }
  };

  in_cluster(0, 0, 0);
  for (Node cluster = 0; cluster < net.inner().nodes(); ++cluster) {
    deliver({0, 0, cluster}, {1, cluster, 0}, inside.steps + 1);
    in_cluster(1, cluster, inside.steps + 1);
    for (Node member = 1; member < net.inner().nodes(); ++member) {
      deliver({1, cluster, member}, {0, member, cluster}, 2 * inside.steps + 2);
    }
  }
  return all;
}

/// A breadth-first tree from node 0. Each node's children are adjacent in `order`, the neediest first:
/// the one whose subtree takes longest to serve.
struct UrgencyTree {
  std::vector<Node> order = {0};
  std::vector<std::span<Node>> children;

  UrgencyTree(const Topology& topology, Progress& progress) : children(topology.nodes()) {
    order.reserve(topology.nodes());
    std::vector<bool> seen(topology.nodes());
    seen[0] = true;
    for (Node index = 0; index < topology.nodes(); ++index) {
      const Node node = order[index];
      const std::size_t first = order.size();
      for_each_neighbour(topology, node, [&](Node other) {
        if (!seen[other]) order.push_back(other);
        seen[other] = true;
      });
      children[node] = std::span(order).subspan(first);
      if (index % 65536 == 0) progress.advance(0);
    }

    std::vector<std::uint32_t> needs(topology.nodes());
    for (Node index = topology.nodes(); index-- > 0;) {
      const Node node = order[index];
      std::ranges::sort(children[node], std::greater(),
                        [&](Node child) { return Link(needs[child], child); });
      std::uint32_t turn = 0;
      for (const Node child : children[node]) needs[node] = std::max(needs[node], ++turn + needs[child]);
    }
  }
};

/// Each node serves its children, and then any neighbour that still waits.
Broadcast broadcast_greedily(const Topology& topology, Progress& progress) {
  require_memory(kBytesPerNode * topology.nodes(), "the broadcast");
  progress.begin("scheduling the broadcast", topology.nodes());
  UrgencyTree tree(topology, progress);
  Broadcast all{.deliveries = std::vector<Broadcast::Delivery>(topology.nodes())};
  std::vector<Port> next_ports(topology.nodes());
  const auto waits = [&](Node node) { return node != 0 && all.deliveries[node].step == 0; };
  const auto next_child = [&](Node node) {
    std::span<Node>& children = tree.children[node];
    while (!children.empty() && !waits(children.front())) children = children.subspan(1);
    return children.empty() ? kUnreached : children.front();
  };
  const auto next_neighbour = [&](Node node) {
    for (Port& port = next_ports[node]; port < topology.ports_at(node); ++port) {
      if (const Node other = topology.neighbour(node, port); waits(other)) return other;
    }
    return kUnreached;
  };

  std::vector<Node> senders = {0};
  std::vector<Node> without_child;
  std::vector<Node> next_senders;
  const auto send = [&](Node sender, Node receiver) {
    if (receiver == kUnreached) return false;
    all.deliveries[receiver] = {sender, all.steps};
    next_senders.insert(next_senders.end(), {sender, receiver});
    return true;
  };
  for (Node waiting = topology.nodes() - 1; waiting > 0; senders.swap(next_senders)) {
    ++all.steps;
    next_senders.clear();
    without_child.clear();
    for (const Node sender : senders) {
      if (!send(sender, next_child(sender))) without_child.push_back(sender);
    }
    for (const Node sender : without_child) send(sender, next_neighbour(sender));
    waiting -= next_senders.size() / 2;
    progress.advance(next_senders.size() / 2);
  }
  return all;
}

}  // namespace

Broadcast schedule_broadcast(const Topology& topology, Progress& progress) {
  if (const auto* net = dynamic_cast<const DualNet*>(&topology)) {
    return broadcast_on_dual_net(*net, schedule_broadcast(net->inner(), progress));
  }
  return broadcast_greedily(topology, progress);
}

}  // namespace hopsort
