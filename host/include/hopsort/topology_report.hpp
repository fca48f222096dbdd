#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hopsort/progress.hpp>
#include <hopsort/topology.hpp>

// Everything here is found by looking at the graph, never from a family's formula.
namespace hopsort {

struct LinkCount {
  std::uint64_t links = 0;
  Node min_degree = 0;
  Node max_degree = 0;
};

/// Cheap: looks once at one node of each orbit.
LinkCount count_links(const Topology& topology, Progress& progress = Progress::unwatched());

struct Distances {
  Node diameter = 0;
  /// Over ordered pairs of distinct nodes; 0 where there is one node.
  double mean = 0;
  /// How many nodes were searched from: one of each orbit.
  Node sources = 0;
};

enum class Effort {
  bounded,    ///< gives up at once on a search that would take more than about a minute on two cores
  exhaustive  ///< however long it takes
};

std::optional<Distances> measure_distances(const Topology& topology, Effort effort = Effort::bounded,
                                           Progress& progress = Progress::unwatched());

inline constexpr Node kMaxExactBisectionNodes = 32;

struct Bisection {
  /// The links between the two halves. Unless it is exact, the true width may be lower.
  std::uint64_t width = 0;
  bool exact = false;
  /// Each node's half, 0 or 1. Their sizes differ by at most one.
  std::vector<std::uint8_t> halves;
};

Bisection bisect(const Topology& topology, Progress& progress = Progress::unwatched());

/// A one-port broadcast from node 0: in one step, each node that has the message sends it over one link.
struct Broadcast {
  struct Delivery {
    Node sender = 0;
    std::uint32_t step = 0;  // from 1; 0 for node 0
  };

  std::uint32_t steps = 0;
  /// For each node.
  std::vector<Delivery> deliveries;
};

/// A short schedule, but not always the shortest.
Broadcast schedule_broadcast(const Topology& topology, Progress& progress = Progress::unwatched());

/// The nodes of a shortest path, both ends included.
std::vector<Node> route_nodes(const Topology& topology, Node from, Node to);

struct TopologyOptions {
  Effort effort = Effort::bounded;
  bool bisection = false;
  bool broadcast = false;
  std::optional<std::pair<Node, Node>> route;
};

/// A report lists single links and deliveries only for graphs up to this size.
inline constexpr Node kMaxDetailedNodes = 4096;

struct TopologyReport {
  TopologyPtr topology;
  LinkCount count;
  /// Missing where the search would take too long.
  std::optional<Distances> distances;
  /// (largest degree + diameter) / log2 nodes.
  std::optional<double> cost_ratio;
  std::optional<std::vector<Link>> added_links;

  std::optional<Bisection> bisection;
  std::optional<Broadcast> broadcast;
  std::vector<Node> route;
};

TopologyReport describe_topology(TopologyPtr topology, const TopologyOptions& options = {},
                                 Progress& progress = Progress::unwatched());

std::string to_json(const TopologyReport& report);
std::string to_text(const TopologyReport& report);

enum class GraphFormat {
  edges,  ///< "u v" lines of ids, in ascending order
  dot,    ///< for Graphviz, with names as labels
  anynet  ///< for BookSim 2, with one terminal on each router
};
inline constexpr std::array<std::string_view, 3> kGraphFormatNames = {"edges", "dot", "anynet"};

/// Hands the text to `write` piece by piece.
void export_topology(const Topology& topology, GraphFormat format,
                     const std::function<void(std::string_view)>& write);

}  // namespace hopsort
