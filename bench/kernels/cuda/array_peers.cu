#include <thrust/execution_policy.h>
#include <thrust/sort.h>

#include <cub/device/device_radix_sort.cuh>

#include "bench/kernels/cuda/peers.hpp"

namespace hopsort::bench {

template <class T>
void thrust_device_sort(const DeviceJob<T>& job) {
  thrust::sort(thrust::cuda::par.on(job.stream), job.keys, job.keys + job.key_count);
}

template <class T>
cudaError_t cub_radix_sort(void* scratch, std::size_t& bytes, const DeviceJob<T>& job) {
  return cub::DeviceRadixSort::SortKeys(scratch, bytes, job.keys, job.sorted, job.key_count, 0, 8 * sizeof(T),
                                        job.stream);
}

template void thrust_device_sort(const DeviceJob<std::int32_t>&);
template void thrust_device_sort(const DeviceJob<std::int64_t>&);
template cudaError_t cub_radix_sort(void*, std::size_t&, const DeviceJob<std::int32_t>&);
template cudaError_t cub_radix_sort(void*, std::size_t&, const DeviceJob<std::int64_t>&);

}  // namespace hopsort::bench
