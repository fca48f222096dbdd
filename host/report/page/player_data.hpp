#pragma once

#include <hopsort/keys.hpp>
#include <hopsort/plan.hpp>

#include "host/report/json.hpp"

namespace hopsort {

/// What the page needs to sort `keys` itself: their ranks and texts, every comparator, and every hop.
Json player_data(const Plan& plan, const Keys& keys, Progress& progress);

}  // namespace hopsort
