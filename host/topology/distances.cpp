#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include <hopsort/topology_report.hpp>

#include "host/topology/adjacency.hpp"
#include "host/topology/reach_sweep.hpp"
#include "kernels/cpu/parallel.hpp"

namespace hopsort {
namespace {

// Work is counted in the ports that a plain search looks at. It decides what is measured, so it must not
// depend on the machine.
constexpr double kMostWork = 2e10;
constexpr double kSweptPortWork = 0.5;
constexpr double kListedPortWork = 5;
constexpr Node kMostSources = 1 << 24;
constexpr Node kMostListedNodes = 1 << 24;
constexpr std::size_t kWorkPerTask = 1 << 20;

/// Of the distances from some nodes to all.
struct Tally {
  Node longest = 0;
  __uint128_t sum = 0;
};

template <class Graph>
Tally search_from_one(const Graph& graph, Orbit source, Progress& progress) {
  Tally tally;
  search_levels(graph, source.node, [&](Node distance, std::span<const Node> level) {
    tally = {distance, tally.sum + __uint128_t{distance} * level.size() * source.size};
    if (level.size() >= 1024 || distance % 1024 == 0) progress.advance(0);
  });
  return tally;
}

/// The orbits are of one size.
Tally search_from_many(const Adjacency& graph, std::span<const Orbit> sources, Progress& progress) {
  Buffer<std::uint64_t> before(graph.nodes() * kReachWords, 0);
  Buffer<std::uint64_t> after(before.size());
  for (std::size_t bit = 0; bit < sources.size(); ++bit) {
    before[sources[bit].node * kReachWords + bit / 64] |= std::uint64_t{1} << bit % 64;
  }
  Tally tally;
  const std::uint64_t pairs = sources.size() * graph.nodes();
  for (std::uint64_t reached = sources.size(); reached < pairs; before.swap(after)) {
    tally = {tally.longest + 1, tally.sum + __uint128_t{pairs - reached} * sources.front().size};
    reached = sweep_reach(graph, before.data(), after.data());
    progress.advance(0);
  }
  return tally;
}

std::vector<Orbit> orbits_by_size(const Topology& topology) {
  require_memory(2.0 * topology.orbit_count() * sizeof(Orbit), "measuring distances");
  std::vector<Orbit> orbits;
  for (Node index = 0, count = topology.orbit_count(); index < count; ++index) {
    if (const Orbit orbit = topology.orbit(index); orbit.size > 0) orbits.push_back(orbit);
  }
  std::ranges::sort(orbits, {}, [](Orbit orbit) { return std::pair(orbit.size, orbit.node); });
  return orbits;
}

std::vector<std::span<const Orbit>> split_into_batches(std::span<const Orbit> sources) {
  std::vector<std::span<const Orbit>> batches;
  while (!sources.empty()) {
    const auto alike = std::ranges::equal_range(sources, sources.front().size, {}, &Orbit::size);
    batches.push_back(sources.first(std::min(alike.size(), kSourcesPerSweep)));
    sources = sources.subspan(batches.back().size());
  }
  return batches;
}

/// Adds up search(0), search(1), ..., each of which takes `work`.
Tally search_all(std::size_t count, double work, Progress& progress,
                 const std::function<Tally(std::size_t)>& search) {
  progress.begin("measuring distances", count);
  std::vector<Tally> tallies(count);
  parallel_for(count, static_cast<std::size_t>(1 + kWorkPerTask / (work + 1)),
               [&](std::size_t begin, std::size_t end) {
                 for (std::size_t index = begin; index < end; ++index) tallies[index] = search(index);
                 progress.advance(end - begin);
               });
  Tally total;
  for (const Tally& tally : tallies) total = {std::max(total.longest, tally.longest), total.sum + tally.sum};
  return total;
}

}  // namespace

std::optional<Distances> measure_distances(const Topology& topology, Effort effort, Progress& progress) {
  const bool bounded = effort == Effort::bounded;
  if (bounded && topology.orbit_count() > kMostSources) return std::nullopt;
  const std::vector<Orbit> sources = orbits_by_size(topology);
  const auto batches = split_into_batches(sources);

  // Sweeps serve hundreds of sources at once, but there is one for every distance.
  const auto ports = static_cast<double>(topology.total_ports());
  const double plain_work = ports * std::max<double>(sources.size(), 2);
  const auto swept_work = [&](Node sweeps) {
    if (topology.nodes() > kMostListedNodes) return std::numeric_limits<double>::infinity();
    return ports * (kListedPortWork + kSweptPortWork * sweeps * batches.size());
  };
  const auto takes_too_long = [&](Node sweeps) {
    return bounded && std::min(plain_work, swept_work(sweeps)) > kMostWork;
  };
  if (takes_too_long(1)) return std::nullopt;
  progress.begin("measuring distances", 1);
  const Tally first = search_from_one(topology, sources.front(), progress);
  if (takes_too_long(first.longest)) return std::nullopt;

  const auto one_by_one = [&](const auto& graph) {
    return search_all(sources.size(), ports, progress, [&](std::size_t index) {
      return index == 0 ? first : search_from_one(graph, sources[index], progress);
    });
  };
  Tally total;
  if (swept_work(first.longest) < plain_work) {
    const double row_bytes = 2.0 * kReachWords * sizeof(std::uint64_t) * topology.nodes();
    require_memory(row_bytes * std::min(batches.size(), thread_count()), "measuring distances");
    const Adjacency graph(topology);
    total = search_all(batches.size(), ports * kSweptPortWork * first.longest, progress,
                       [&](std::size_t index) { return search_from_many(graph, batches[index], progress); });
  } else if (sources.size() > 4 * kListedPortWork && topology.nodes() <= kMostListedNodes) {
    total = one_by_one(Adjacency(topology));
  } else {
    total = one_by_one(topology);
  }
  const double pairs = std::max(1.0, topology.nodes() * (topology.nodes() - 1.0));
  return Distances{total.longest, static_cast<double>(total.sum) / pairs, static_cast<Node>(sources.size())};
}

}  // namespace hopsort
