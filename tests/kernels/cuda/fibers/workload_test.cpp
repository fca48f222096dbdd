// The GPU benchmarks trust these checks, so they must be able to fail.

#include <hopsort/cuda.hpp>

#include "bench/kernels/cuda/device_workload.hpp"
#include "tests/kernels/cuda/device_test.hpp"

namespace hopsort::testing {
namespace {

class BenchmarkWorkload : public DeviceTest {};

// The simulated device's memory is ordinary memory, which these tests spoil directly.

TEST_F(BenchmarkWorkload, AcceptsOnlySortedSegmentsOfTheSameKeys) {
  bench::DeviceWorkload<std::int32_t> workload(offsets_of({300, 1, 50}), stream());
  const std::span<std::int32_t> keys = workload.keys();
  workload.refresh();
  EXPECT_THROW(workload.check_sorted(keys.data()), CheckFailed);
  cuda::sort_segments(keys, workload.offsets(), stream());
  EXPECT_NO_THROW(workload.check_sorted(keys.data()));
  keys[1] = keys[0];
  EXPECT_THROW(workload.check_sorted(keys.data()), CheckFailed);

  workload.refresh();
  cuda::sort(keys, stream());
  EXPECT_THROW(workload.check_sorted(keys.data()), CheckFailed);
}

TEST_F(BenchmarkWorkload, AcceptsOnlyTheStableOrder) {
  bench::DeviceWorkload<std::int64_t> workload(offsets_of({40, 40}), stream());
  const cuda::DeviceBuffer<std::uint32_t> order(80, stream());
  workload.refresh();
  EXPECT_THROW(workload.check_order(workload.positions()), CheckFailed);
  cuda::argsort_rows<std::int64_t>(workload.keys(), 40, order.span(), stream());
  EXPECT_NO_THROW(workload.check_order(order.data()));
  order.span()[41] = order.span()[40];
  EXPECT_THROW(workload.check_order(order.data()), CheckFailed);
}

}  // namespace
}  // namespace hopsort::testing
