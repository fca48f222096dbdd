#pragma once

#include "host/plan/schedule.hpp"

namespace hopsort {

/// Gives every message its route: in lockstep where the topology offers that, else a shortest path each.
Pattern route_traffic(const PlanData& plan, const Traffic& traffic, Progress& progress);

/// Fills in the target node for the slots first, first + 1, ...
void list_targets(const PlanData& plan, const Traffic& traffic, Slot first, std::span<Node> targets);

}  // namespace hopsort
