#include "host/topology/exact_bisection.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>

// Tries every subset of the low 16 nodes with every subset of the high ones that completes the half.
// The links cut are those within each group, plus a sum over the high nodes that two tables give.
namespace hopsort {
namespace {

using NodeSet = std::uint32_t;
constexpr int kGroup = 16;
constexpr int kNoCut = std::numeric_limits<int>::max() / 2;

class Bisector {
 public:
  explicit Bisector(const Adjacency& graph)
      : half_(static_cast<int>(graph.nodes()) / 2),
        high_count_(std::max(0, static_cast<int>(graph.nodes()) - kGroup)),
        low_nodes_((NodeSet{1} << std::min<int>(graph.nodes(), kGroup)) - 1) {
    for (Node node = 0; node < graph.nodes(); ++node) {
      for (const Node other : graph.around(node)) linked_[node] |= NodeSet{1} << other;
    }
    least_high_cut_.fill(kNoCut);
    const NodeSet high_nodes = (NodeSet{1} << high_count_) - 1;
    for (NodeSet high = 0; high <= high_nodes; ++high) {
      const int cut = links_between(high << kGroup, (high_nodes ^ high) << kGroup);
      const int size = std::popcount(high);
      high_subsets_[size].push_back({high, cut});
      least_high_cut_[size] = std::min(least_high_cut_[size], cut);
    }
  }

  NodeSet solve() {
    for (NodeSet low = 0; low <= low_nodes_; ++low) {
      const int missing = half_ - std::popcount(low);
      if (missing >= 0 && missing <= high_count_) complete(low, missing);
    }
    return best_half_;
  }

 private:
  struct Subset {
    NodeSet nodes;
    int cut;
  };

  int links_between(NodeSet some, NodeSet others) const {
    int links = 0;
    for (; some != 0; some &= some - 1) links += std::popcount(linked_[std::countr_zero(some)] & others);
    return links;
  }

  void complete(NodeSet low, int missing) {
    // The cut with all high nodes outside, and what each changes by joining.
    int cut = links_between(low, low_nodes_ ^ low);
    std::array<int, kGroup> changes{};
    for (int node = 0; node < high_count_; ++node) {
      const int inside = std::popcount(linked_[kGroup + node] & low);
      cut += inside;
      changes[node] = std::popcount(linked_[kGroup + node] & low_nodes_) - 2 * inside;
    }
    auto sorted = changes;
    std::ranges::sort(std::span(sorted).first(high_count_));
    if (std::accumulate(sorted.begin(), sorted.begin() + missing, cut + least_high_cut_[missing]) >=
        best_cut_) {
      return;
    }

    std::array<std::array<int, 256>, 2> sums{};
    for (const int byte : {0, 1}) {
      for (NodeSet set = 1; set < 256; ++set) {
        sums[byte][set] = sums[byte][set & (set - 1)] + changes[8 * byte + std::countr_zero(set)];
      }
    }
    for (const Subset high : high_subsets_[missing]) {
      const int total = cut + high.cut + sums[0][high.nodes % 256] + sums[1][high.nodes / 256];
      if (total >= best_cut_) continue;
      best_cut_ = total;
      best_half_ = high.nodes << kGroup | low;
    }
  }

  int half_;
  int high_count_;
  NodeSet low_nodes_;
  std::array<NodeSet, 32> linked_{};
  // By size.
  std::array<std::vector<Subset>, kGroup + 1> high_subsets_;
  std::array<int, kGroup + 1> least_high_cut_{};

  int best_cut_ = kNoCut;
  NodeSet best_half_ = 0;
};

}  // namespace

std::uint32_t narrowest_half(const Adjacency& graph) { return Bisector(graph).solve(); }

}  // namespace hopsort
