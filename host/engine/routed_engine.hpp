#pragma once

#include <hopsort/simulate.hpp>

#include "kernels/cuda/backend.hpp"

namespace hopsort {

/// Lays the keys on their wires' nodes, runs the plan and collects them again, in wire order.
/// Throws CheckFailed if the hops counted on the way are not the plan's.
cuda::DeviceRun run_routed_engine(const Plan& plan, Keys& keys, std::size_t keys_per_node, Backend backend,
                                  Progress& progress);

}  // namespace hopsort
