#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "host/report/picture/layout.hpp"
#include "host/topology/adjacency.hpp"

namespace hopsort {
namespace {

constexpr double kClearance = kNodeRadius + 5;
constexpr double kFarthestBend = 1.5 * kNodeSpacing;

double offset_at(const Curve& curve, double length, double distance) {
  if (curve.bend == 0) return 0;
  const double rest = 1 - std::min({distance, length - distance, curve.shoulder}) / curve.shoulder;
  return curve.bend * (1 - rest * rest);
}

/// The other nodes beside a straight line, each as (how far along, how far to its right).
std::vector<Point> nodes_beside(const Layout& layout, const Curve& curve) {
  const Point start = layout.nodes[curve.from];
  const double length = layout.length(curve);
  const Point unturn = std::conj(layout.nodes[curve.to] - start) / length;
  std::vector<Point> beside;
  for (const Point node : layout.nodes) {
    const Point seen = (node - start) * unturn;
    if (seen.real() > 1 && seen.real() < length - 1 && std::abs(seen.imag()) < kFarthestBend) {
      beside.push_back(seen);
    }
  }
  return beside;
}

/// Takes the first bend that clears every node, or else the one that comes nearest to that.
void avoid_nodes(const Layout& layout, Curve& curve) {
  const double length = layout.length(curve);
  const std::vector<Point> beside = nodes_beside(layout, curve);
  // In a row, longer links swing wider, and links that would overlap take different sides.
  const double usual = kClearance + 4 * std::log2(std::max(1.0, length / (2 * kNodeSpacing)));
  const double side = std::popcount(curve.from) % 2 == 0 ? -1 : 1;
  Curve trial = curve;
  trial.shoulder = std::min(length / 2, 1.25 * kNodeSpacing);
  double best = -1;
  for (const double bend : {0.0, usual + 2, -usual - 2, 10.0, -10.0, 1.5 * usual, -1.5 * usual}) {
    trial.bend = side * bend;
    double gap = kClearance;
    for (const Point node : beside) {
      gap = std::min(gap, std::abs(node.imag() - offset_at(trial, length, node.real())));
    }
    if (gap > best + 1) std::tie(best, curve) = std::pair(gap, trial);
  }
}

}  // namespace

Point Layout::point_on(const Curve& curve, double distance) const {
  const Point heading = (nodes[curve.to] - nodes[curve.from]) / length(curve);
  return nodes[curve.from] + heading * Point(distance, offset_at(curve, length(curve), distance));
}

void add_curves(const Topology& topology, Layout& layout) {
  for_each_link(topology, [&](Node low, Node high) {
    Curve curve{low, high};
    avoid_nodes(layout, curve);
    layout.curves.push_back(curve);
  });
}

}  // namespace hopsort
