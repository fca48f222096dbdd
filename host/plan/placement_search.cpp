#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <unordered_map>

#include "host/plan/placement.hpp"
#include "kernels/common/random.hpp"
#include "kernels/cpu/parallel.hpp"

// Simulated annealing on swaps of two wires. Its effort is counted in work, not read from a clock, so
// that a seed always gives the same placement.
namespace hopsort {
namespace {

using Site = std::uint32_t;
using Cost = std::int64_t;

/// One chain for each starting heat, as a fraction of a random swap's cost. Cool ones refine the identity.
constexpr std::array kStartingHeats = {0.25, 0.2, 0.1, 0.03};
constexpr double kFinalTemperature = 0.2;
constexpr int kTemperatures = 200;
constexpr double kLookupsPerChain = 4e8;
constexpr double kSwapsPerWirePair = 2000;

struct Partner {
  Wire wire;
  std::int32_t comparators;
};
using Partners = std::vector<std::vector<Partner>>;

Partners partners_of(const Network& network) {
  std::map<std::size_t, std::int32_t> uses;
  for (std::size_t layer = 0; layer < network.depth(); ++layer) ++uses[network.first_alike(layer)];
  std::vector<std::map<Wire, std::int32_t>> counts(network.wires());
  for (const auto& [layer, times] : uses) {
    for (const auto [a, b] : network.comparators(layer)) {
      counts[a][b] += times;
      counts[b][a] += times;
    }
  }
  Partners partners(network.wires());
  for (Wire wire = 0; wire < network.wires(); ++wire) {
    for (const auto& [other, comparators] : counts[wire]) partners[wire].push_back({other, comparators});
  }
  return partners;
}

/// The nodes that wires may take: all of them, or on a large topology those nearest its middle node.
class Sites {
 public:
  Sites(const Topology& topology, Wire wires) {
    const Node count = std::min({topology.nodes(), kMaxSearchedWires, std::max<Node>(1024, 8 * wires)});
    std::unordered_map<Node, Site> site_of;
    const auto add = [&](Node node) {
      if (nodes_.size() < count && site_of.emplace(node, nodes_.size()).second) nodes_.push_back(node);
    };
    if (count == topology.nodes()) {
      for (Node node = 0; node < count; ++node) add(node);
    }
    add(topology.nodes() / 2);
    around_.resize(count);
    for (Site site = 0; site < count; ++site) {
      const Node node = nodes_[site];
      for (Port port = 0; port < topology.ports_at(node); ++port) {
        const Node next = topology.neighbour(node, port);
        add(next);
        if (next != node && site_of.contains(next)) around_[site].push_back(site_of[next]);
      }
    }
    distances_.assign(std::size_t{count} * count, kUnreached);
    parallel_for(count, 256, [&](std::size_t begin, std::size_t end) {
      for (Site site = begin; site < end; ++site) search_from(site);
    });
  }

  Site count() const { return nodes_.size(); }
  Node node(Site site) const { return nodes_[site]; }
  const std::vector<Site>& around(Site site) const { return around_[site]; }
  const std::uint16_t* distances_from(Site site) const { return &distances_[std::size_t{site} * count()]; }

 private:
  static constexpr std::uint16_t kUnreached = std::numeric_limits<std::uint16_t>::max();

  void search_from(Site source) {
    std::uint16_t* distance = &distances_[std::size_t{source} * count()];
    std::vector<Site> queue = {source};
    distance[source] = 0;
    for (std::size_t i = 0; queue.size() < count(); ++i) {
      for (const Site next : around_[queue[i]]) {
        if (distance[next] != kUnreached) continue;
        distance[next] = distance[queue[i]] + 1;
        queue.push_back(next);
      }
    }
  }

  std::vector<Node> nodes_;
  std::vector<std::vector<Site>> around_;
  Buffer<std::uint16_t> distances_;
};

/// Spare sites hold stand-in wires without partners, so that every change is a swap.
class Chain {
 public:
  Chain(const Sites& sites, const Partners& partners, std::uint64_t seed)
      : sites_(sites), partners_(partners), random_(seed), site_of_(sites.count()) {
    std::iota(site_of_.begin(), site_of_.end(), 0);
    wire_at_ = site_of_;
  }

  Buffer<Node> anneal(double heat, std::uint64_t swaps, Progress& progress) {
    const double hottest = std::max(kFinalTemperature, heat * typical_change());
    std::vector<Site> best = site_of_;
    Cost cost = 0;
    Cost least = 0;
    for (int round = 0; round < kTemperatures; ++round) {
      const double temperature =
          hottest * std::pow(kFinalTemperature / hottest, round / (kTemperatures - 1.0));
      for (std::uint64_t i = 0; i < swaps / kTemperatures; ++i) cost += try_swap(temperature);
      if (cost < least) {
        least = cost;
        best = site_of_;
      }
      progress.advance();
    }
    Buffer<Node> nodes(partners_.size());
    for (Wire wire = 0; wire < nodes.size(); ++wire) nodes[wire] = sites_.node(best[wire]);
    return nodes;
  }

 private:
  /// What the links of `wire` gain in length, leaving out `other`, when it takes that wire's site.
  Cost change_of_moving(Wire wire, Wire other) const {
    if (wire >= partners_.size()) return 0;
    const std::uint16_t* before = sites_.distances_from(site_of_[wire]);
    const std::uint16_t* after = sites_.distances_from(site_of_[other]);
    Cost change = 0;
    for (const Partner partner : partners_[wire]) {
      const Site site = site_of_[partner.wire];
      change += partner.wire == other ? 0 : Cost{partner.comparators} * (after[site] - before[site]);
    }
    return change;
  }

  Cost change_of_swapping(Wire a, Wire b) const { return change_of_moving(a, b) + change_of_moving(b, a); }

  /// Mostly a site near one of the wire's partners, which is where a move can pay.
  Wire pick_other(Wire wire) {
    const std::uint32_t walk = random_.below(4);
    if (walk == 0 || partners_[wire].empty()) return random_.below(sites_.count());
    Site site = site_of_[partners_[wire][random_.below(partners_[wire].size())].wire];
    for (std::uint32_t i = 0; i < walk; ++i)
      site = sites_.around(site)[random_.below(sites_.around(site).size())];
    return wire_at_[site];
  }

  double typical_change() {
    constexpr int kSamples = 1000;
    double sum = 0;
    for (int i = 0; i < kSamples; ++i) {
      const Wire wire = random_.below(partners_.size());
      sum += static_cast<double>(std::abs(change_of_swapping(wire, pick_other(wire))));
    }
    return sum / kSamples;
  }

  Cost try_swap(double temperature) {
    const Wire a = random_.below(partners_.size());
    const Wire b = pick_other(a);
    const Cost change = change_of_swapping(a, b);
    if (change > 0) {
      const double uphill = static_cast<double>(change) / temperature;
      if (uphill > 16 || 0x1p-64 * static_cast<double>(random_.next()) > std::exp(-uphill)) return 0;
    }
    std::swap(wire_at_[site_of_[a]], wire_at_[site_of_[b]]);
    std::swap(site_of_[a], site_of_[b]);
    return change;
  }

  const Sites& sites_;
  const Partners& partners_;
  RandomStream random_;
  std::vector<Site> site_of_;
  std::vector<Wire> wire_at_;
};

Cost routed_hops(const Topology& topology, const Partners& partners, const Buffer<Node>& nodes) {
  Cost hops = 0;
  std::vector<Port> route;
  for (Wire wire = 0; wire < partners.size(); ++wire) {
    for (const Partner partner : partners[wire]) {
      route.clear();
      topology.route(nodes[wire], nodes[partner.wire], route);
      hops += partner.comparators * std::ssize(route);
    }
  }
  return hops;
}

}  // namespace

Buffer<Node> search_placement(const Topology& topology, const Network& network, std::uint64_t seed,
                              Progress& progress) {
  const Partners partners = partners_of(network);
  const Sites sites(topology, network.wires());
  const double wires = network.wires();
  double lookups_per_swap = 20;  // what picking and judging it cost besides
  for (const auto& list : partners) lookups_per_swap += 2 * static_cast<double>(list.size()) / wires;
  const auto swaps = static_cast<std::uint64_t>(
      std::min(kLookupsPerChain / lookups_per_swap, kSwapsPerWirePair * wires * wires));

  // The identity comes first, so that it wins a tie.
  std::array<Buffer<Node>, 1 + kStartingHeats.size()> found;
  std::array<Cost, found.size()> hops{};
  found[0].resize(network.wires());
  std::iota(found[0].begin(), found[0].end(), 0);
  progress.begin("placing", kStartingHeats.size() * kTemperatures);
  parallel_for(kStartingHeats.size(), 1, [&](std::size_t chain, std::size_t /*end*/) {
    found[1 + chain] =
        Chain(sites, partners, RandomStream(seed).at(chain)).anneal(kStartingHeats[chain], swaps, progress);
  });
  for (std::size_t i = 0; i < found.size(); ++i) hops[i] = routed_hops(topology, partners, found[i]);
  return found[std::ranges::min_element(hops) - hops.begin()];
}

}  // namespace hopsort
