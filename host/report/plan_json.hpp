#pragma once

#include <hopsort/plan_summary.hpp>
#include <hopsort/simulate.hpp>

#include "host/report/json.hpp"

namespace hopsort {

/// The options and the eight counts: single values only.
Json totals_json(const PlanSummary& plan);
/// What a plan alone tells: the sort report without its keys and its run.
Json plan_json(const PlanSummary& plan);
/// The sort report, around one of those two.
Json simulation_json(const Simulation& simulation, Json plan);

}  // namespace hopsort
