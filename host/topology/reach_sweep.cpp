#include "host/topology/reach_sweep.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/topology/reach_sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hopsort::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

std::uint64_t sweep(const Adjacency& graph, const std::uint64_t* before, std::uint64_t* after) {
  constexpr hn::CappedTag<std::uint64_t, kReachWords> kTag;
  constexpr Node kPrefetchedNodes = 16;
  auto count = hn::Zero(kTag);
  for (Node node = 0, nodes = graph.nodes(); node < nodes; ++node) {
    for (const Node other : graph.around(std::min(node + kPrefetchedNodes, nodes - 1))) {
      hwy::Prefetch(before + other * kReachWords);
    }
    const auto neighbours = graph.around(node);
    for (std::size_t word = 0; word < kReachWords; word += hn::Lanes(kTag)) {
      auto reached = hn::Load(kTag, before + node * kReachWords + word);
      for (const Node other : neighbours) {
        reached = hn::Or(reached, hn::Load(kTag, before + other * kReachWords + word));
      }
      hn::Store(reached, kTag, after + node * kReachWords + word);
      count = hn::Add(count, hn::PopulationCount(reached));
    }
  }
  return hn::GetLane(hn::SumOfLanes(kTag, count));
}

}  // namespace hopsort::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopsort {

HWY_EXPORT(sweep);

std::uint64_t sweep_reach(const Adjacency& graph, const std::uint64_t* before, std::uint64_t* after) {
  return HWY_DYNAMIC_DISPATCH(sweep)(graph, before, after);
}

}  // namespace hopsort
#endif
