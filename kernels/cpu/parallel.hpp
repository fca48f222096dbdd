#pragma once

#include <cstddef>
#include <functional>

#include <hopsort/threads.hpp>

namespace hopsort {

using RangeBody = std::function<void(std::size_t begin, std::size_t end)>;

/// Calls body(begin, end) on all cores for the ranges [0, grain), [grain, 2 grain), ... up to `count`.
/// The ranges never depend on the thread count. A single range runs on the caller's thread and starts
/// no other. An exception from the body is rethrown here. All of hopsort's threading is behind this call.
void parallel_for(std::size_t count, std::size_t grain, const RangeBody& body);

}  // namespace hopsort
