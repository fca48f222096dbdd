#include <algorithm>

#include "host/plan/route_pool.hpp"
#include "host/plan/timetable.hpp"

// A plan in full detail, by node and by wire.
namespace hopsort {
namespace {

std::vector<SlotHop> hops_of(const PlanData& plan, std::uint32_t index) {
  const LinkTable& links = plan.tables.links;
  const Pattern& pattern = plan.tables.patterns[index];
  Progress& progress = Progress::unwatched();
  std::vector<SlotHop> hops;
  if (plan.timetables[index] == Timetable::lockstep) {
    LockstepLoads unused(links, false);
    time_in_lockstep(links, pattern, unused, progress, &hops);
  } else if (pattern.is_listed()) {
    time_greedily(plan, pattern, progress, &hops);
  } else {
    time_greedily(plan, pool_routes(links, pattern, progress), progress, &hops);
  }
  return hops;
}

}  // namespace

void Plan::replay(const std::function<void(const TracedStage&)>& visit) const {
  const PlanData& plan = data();
  std::uint64_t most_hops = 0;
  for (const Stage& stage : stages()) most_hops = std::max(most_hops, stage.counts.hops);
  require_memory(static_cast<double>(most_hops) * (2 * sizeof(SlotHop) + sizeof(Hop)),
                 "listing the hops of one stage");

  Buffer<Wire> wires = plan.first_wires;
  std::size_t layer = 0;
  for (const RoutedStage& stage : plan.tables.stages) {
    TracedStage traced{stage.is_move ? StageKind::move : StageKind::exchange};
    const std::vector<SlotHop> hops = hops_of(plan, stage.pattern);
    traced.hops.reserve(hops.size());
    for (const SlotHop& hop : hops) {
      traced.hops.push_back({hop.step, wires[hop.start], plan.slot_nodes[hop.from], plan.slot_nodes[hop.to]});
    }
    const auto order = [](const Hop& hop) { return std::uint64_t{hop.step} << 32 | hop.wire; };
    if (!std::ranges::is_sorted(traced.hops, {}, order)) std::ranges::sort(traced.hops, {}, order);

    if (stage.is_move) {
      const LinkTable& links = plan.tables.links;
      const RoutesView routes = plan.tables.patterns[stage.pattern].view(links.slots);
      const Buffer<Wire> before = wires;
      for (Slot slot = 0; slot < links.slots; ++slot)
        wires[follow_route(links.view(), routes, slot).slot] = before[slot];
    } else {
      traced.comparators = network().comparators(layer++);
    }
    visit(traced);
  }
}

void Plan::for_each_link_load(const std::function<void(const LinkLoad&)>& visit) const {
  const PlanData& plan = data();
  if (!plan.link_loads) throw Error("this plan was made without keep_link_loads");
  Buffer<Slot> slot_of(plan.slot_nodes.size());
  for (Slot slot = 0; slot < slot_of.size(); ++slot) slot_of[plan.slot_nodes[slot]] = slot;
  std::vector<LinkLoad> links;
  for (Node node = 0; node < slot_of.size(); ++node) {
    plan.link_loads->list_links(slot_of[node], links);
    for (LinkLoad& link : links) link = {node, plan.slot_nodes[link.to], link.messages};
    std::ranges::sort(links, {}, &LinkLoad::to);
    for (const LinkLoad& link : links) visit(link);
  }
}

}  // namespace hopsort
