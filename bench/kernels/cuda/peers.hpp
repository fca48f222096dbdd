#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

// Thrust's and CUB's sorts. They are slow to compile, so they exist for few types: std::int32_t and
// std::int64_t, and the argsorts for std::int32_t alone.
namespace hopsort::bench {

template <class T>
struct DeviceJob {
  T* keys;
  T* sorted;  // for the sorts that are not in place
  const std::uint32_t* positions;
  std::uint32_t* order;
  int key_count;
  const std::size_t* offsets;
  int segments;
  cudaStream_t stream;
};

/// CUB's convention: without scratch, a call only sets `bytes` to what it needs.
template <class T>
using CubSort = cudaError_t (*)(void* scratch, std::size_t& bytes, const DeviceJob<T>& job);

/// In place, and as users call it: it allocates its own scratch, and waits.
template <class T>
void thrust_device_sort(const DeviceJob<T>& job);

template <class T>
cudaError_t cub_radix_sort(void* scratch, std::size_t& bytes, const DeviceJob<T>& job);

template <class T>
cudaError_t cub_segmented_sort(void* scratch, std::size_t& bytes, const DeviceJob<T>& job);
template <class T>
cudaError_t cub_segmented_radix_sort(void* scratch, std::size_t& bytes, const DeviceJob<T>& job);

cudaError_t cub_segmented_argsort(void* scratch, std::size_t& bytes, const DeviceJob<std::int32_t>& job);
cudaError_t cub_segmented_radix_argsort(void* scratch, std::size_t& bytes,
                                        const DeviceJob<std::int32_t>& job);

}  // namespace hopsort::bench
