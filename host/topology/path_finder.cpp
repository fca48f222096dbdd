#include "host/topology/path_finder.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>

namespace hopsort {
namespace {

constexpr Node kMostTableNodes = 2048;
constexpr std::size_t kMostTableWork = std::size_t{1} << 26;
constexpr Node kTrialPaths = 32;

/// Decides at which neighbour a search starts to look, and so spreads paths over equal choices.
class Spread {
 public:
  Spread(Node from, Node to) : state_(std::uint64_t{from} << 32 | to) {
    change();
    change();
  }

  void change() { state_ = (state_ ^ state_ >> 29) * 0x9E3779B97F4A7C15; }
  Node below(std::size_t count) const { return static_cast<Node>((state_ >> 32) * count >> 32); }

  /// The first neighbour that `accept` takes, or kUnreached.
  template <class Accept>
  Node find(std::span<const Node> neighbours, Accept accept) const {
    std::size_t index = below(neighbours.size());
    for (std::size_t left = neighbours.size(); left > 0; --left) {
      if (accept(neighbours[index])) return neighbours[index];
      index = index + 1 == neighbours.size() ? 0 : index + 1;
    }
    return kUnreached;
  }

 private:
  std::uint64_t state_;
};

/// For small graphs: walks downhill in a table of all distances.
class DistanceTable final : public PathFinder {
 public:
  explicit DistanceTable(const Adjacency& graph) : graph_(graph) {
    distances_.reserve(std::size_t{graph.nodes()} * graph.nodes());
    for (Node node = 0; node < graph.nodes(); ++node) {
      for (const Node distance : distances_from(graph, node)) distances_.push_back(distance);
    }
  }

  std::size_t append_path(Node from, Node to, std::vector<Node>& path) const override {
    const std::uint16_t* remaining = &distances_[std::size_t{to} * graph_.nodes()];
    std::size_t work = 0;
    for (Spread spread(from, to); from != to; spread.change()) {
      work += graph_.degree(from);
      from = spread.find(graph_.around(from), [&](Node next) { return remaining[next] < remaining[from]; });
      path.push_back(from);
    }
    return work;
  }

 private:
  const Adjacency& graph_;
  std::vector<std::uint16_t> distances_;
};

/// A node that a search has reached, and the index of the visit that it came from.
struct Visit {
  Node node;
  std::uint32_t parent;
};

/// One thread's memory, shared by all graphs. Between searches every mark is zero.
struct Scratch {
  std::vector<std::uint8_t> marks;
  std::array<Buffer<Visit>, 2> visits;
  std::array<std::vector<Visit>, 3> waiting;
  bool is_marked = false;

  static Scratch& for_graph(const Adjacency& graph) {
    thread_local Scratch scratch;
    if (scratch.marks.size() < graph.nodes()) {
      for (auto& side : scratch.visits) side.resize(graph.nodes() + 1);
      scratch.marks.resize(graph.nodes());
    }
    // A search that ran out of memory has left its marks.
    if (std::exchange(scratch.is_marked, true)) std::ranges::fill(scratch.marks, 0);
    return scratch;
  }

  void clear_marks(int side, std::uint32_t count) {
    for (const Visit visit : std::span(visits[side]).first(count)) marks[visit.node] = 0;
    is_marked = false;
  }
};

/// Appends the nodes that lead from a search's start, which is left out, to one of its visits.
void append_trail(const Visit* visits, std::uint32_t last, std::vector<Node>& path) {
  const auto first = static_cast<std::ptrdiff_t>(path.size());
  for (; last != 0; last = visits[last].parent) path.push_back(visits[last].node);
  std::reverse(path.begin() + first, path.end());
}

/// For graphs that branch quickly: grows a ball around each end, the cheaper one first, until they touch.
class BidirectionalSearch final : public PathFinder {
 public:
  explicit BidirectionalSearch(const Adjacency& graph)
      : graph_(graph), has_hubs_(std::size_t{graph.max_degree()} * graph.nodes() > 8 * graph.links()) {}

  std::size_t append_path(Node from, Node to, std::vector<Node>& path) const override {
    Scratch& scratch = Scratch::for_graph(graph_);
    std::array balls = {Ball{scratch.visits[0].data(), 1}, Ball{scratch.visits[1].data(), 2}};
    for (const auto& [ball, centre] : {std::pair(&balls[0], from), std::pair(&balls[1], to)}) {
      ball->visits[0] = {centre, 0};
      ball->cost = cost(*ball);
      scratch.marks[centre] = ball->mark;
    }

    std::size_t work = 0;
    int side = 0;
    Node touched = kUnreached;
    for (Spread spread(from, to); touched == kUnreached; spread.change()) {
      side = balls[0].cost <= balls[1].cost ? 0 : 1;
      touched = grow(balls[side], balls[1 - side].mark, spread, scratch.marks.data(), work);
    }
    for (const int each : {0, 1}) scratch.clear_marks(each, balls[each].count);

    Ball& other = balls[1 - side];
    while (other.visits[other.rim].node != touched) ++other.rim;
    append_trail(balls[0].visits, balls[0].rim, path);
    for (std::uint32_t at = balls[1].rim; at != 0; at = balls[1].visits[at].parent) {
      path.push_back(balls[1].visits[at].node);
    }
    path.push_back(to);
    return work;
  }

 private:
  struct Ball {
    Visit* visits;
    std::uint8_t mark;
    std::uint32_t rim = 0;  // the first visit that is not yet expanded
    std::uint32_t count = 1;
    std::size_t cost = 0;
  };

  std::size_t cost(const Ball& ball) const {
    if (!has_hubs_) return ball.count - ball.rim;
    std::size_t links = 0;
    for (std::uint32_t at = ball.rim; at < ball.count; ++at) links += graph_.degree(ball.visits[at].node);
    return links;
  }

  /// Adds one level. Stops at the first node of the other ball and returns it, with `rim` on its neighbour.
  Node grow(Ball& ball, std::uint8_t other_mark, Spread spread, std::uint8_t* marks,
            std::size_t& work) const {
    Ball grown = ball;  // a copy stays in registers: a store to a mark could alias anything
    std::size_t links = 0;
    Node touched = kUnreached;
    for (const std::uint32_t end = grown.count; grown.rim < end; ++grown.rim) {
      const auto neighbours = graph_.around(grown.visits[grown.rim].node);
      links += neighbours.size();
      touched = spread.find(neighbours, [&](Node next) {
        const std::uint8_t mark = marks[next];
        if (mark == other_mark) return true;
        grown.visits[grown.count] = {next, grown.rim};
        grown.count += mark == 0 ? 1 : 0;
        marks[next] = grown.mark;
        return false;
      });
      if (touched != kUnreached) break;
    }
    ball = grown;
    ball.cost = cost(ball);
    work += links;
    return touched;
  }

  const Adjacency& graph_;
  bool has_hubs_;
};

/// For mesh-like graphs: A* search. The distances to a few far-apart landmarks bound the way that is left.
class LandmarkSearch final : public PathFinder {
 public:
  LandmarkSearch(const Adjacency& graph, std::span<const Node> linked)
      : graph_(graph), places_(graph.nodes()) {
    std::vector<Node> nearest = distances_from(graph, linked.front());
    for (int landmark = 0; landmark < kLandmarks; ++landmark) {
      const Node farthest = std::ranges::max(linked, {}, [&](Node node) { return nearest[node]; });
      const std::vector<Node> distances = distances_from(graph, farthest);
      for (const Node node : linked) {
        places_[node][landmark] = static_cast<std::int16_t>(std::min(distances[node], kFarthestStored));
        nearest[node] = landmark == 0 ? distances[node] : std::min(nearest[node], distances[node]);
      }
    }
  }

  std::size_t append_path(Node from, Node to, std::vector<Node>& path) const override {
    Scratch& scratch = Scratch::for_graph(graph_);
    Visit* visits = scratch.visits[0].data();
    // A hop makes the bound on the whole path 0, 1 or 2 longer, so three stacks are a priority queue.
    auto& waiting = scratch.waiting;
    for (auto& stack : waiting) stack.clear();
    waiting[0].push_back({from, 0});

    const Spread spread(from, to);
    std::uint32_t count = 0;
    std::size_t links = 0;
    while (true) {
      while (waiting[0].empty()) std::ranges::rotate(waiting, waiting.begin() + 1);
      const Visit visit = waiting[0].back();
      waiting[0].pop_back();
      if (std::exchange(scratch.marks[visit.node], 1) != 0) continue;
      visits[count++] = visit;
      if (visit.node == to) break;
      const int bound = least_hops(visit.node, to);
      links += graph_.degree(visit.node);
      spread.find(graph_.around(visit.node), [&](Node next) {
        if (scratch.marks[next] == 0) waiting[1 + least_hops(next, to) - bound].push_back({next, count - 1});
        return false;
      });
    }
    scratch.clear_marks(0, count);
    append_trail(visits, count - 1, path);
    return links * kWorkPerLink;
  }

 private:
  static constexpr int kLandmarks = 16;
  static constexpr Node kFarthestStored = std::numeric_limits<std::int16_t>::max();
  static constexpr std::size_t kWorkPerLink = 4;

  int least_hops(Node from, Node to) const {
    std::int16_t most = 0;
#pragma GCC unroll 1  // unrolled first, it would not be vectorised
    for (int landmark = 0; landmark < kLandmarks; ++landmark) {
      const auto apart = static_cast<std::int16_t>(places_[from][landmark] - places_[to][landmark]);
      most = std::max(most, std::max(apart, static_cast<std::int16_t>(-apart)));
    }
    return most;
  }

  const Adjacency& graph_;
  Buffer<std::array<std::int16_t, kLandmarks>> places_;
};

std::size_t trial_work(const PathFinder& finder, std::span<const Node> linked) {
  std::size_t work = 0;
  std::vector<Node> path;
  for (Node trial = 1; trial <= kTrialPaths; ++trial) {
    const Node from = linked[Spread(trial, 1).below(linked.size())];
    const Node to = linked[Spread(trial, 2).below(linked.size())];
    path.clear();
    if (from != to) work += finder.append_path(from, to, path);
  }
  return work;
}

}  // namespace

std::unique_ptr<PathFinder> make_path_finder(const Adjacency& graph) {
  if (graph.nodes() <= kMostTableNodes && graph.nodes() * graph.links() <= kMostTableWork) {
    return std::make_unique<DistanceTable>(graph);
  }
  std::vector<Node> linked;
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (graph.degree(node) > 0) linked.push_back(node);
  }
  auto balls = std::make_unique<BidirectionalSearch>(graph);
  auto landmarks = std::make_unique<LandmarkSearch>(graph, linked);
  if (trial_work(*landmarks, linked) < trial_work(*balls, linked)) return landmarks;
  return balls;
}

}  // namespace hopsort
