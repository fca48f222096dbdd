#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>

#include "bench/kernels/cuda/peers.hpp"

namespace hopsort::bench {

template <class T>
cudaError_t cub_segmented_sort(void* scratch, std::size_t& bytes, const DeviceJob<T>& job) {
  return cub::DeviceSegmentedSort::SortKeys(scratch, bytes, job.keys, job.sorted, job.key_count, job.segments,
                                            job.offsets, job.offsets + 1, job.stream);
}

template <class T>
cudaError_t cub_segmented_radix_sort(void* scratch, std::size_t& bytes, const DeviceJob<T>& job) {
  return cub::DeviceSegmentedRadixSort::SortKeys(scratch, bytes, job.keys, job.sorted, job.key_count,
                                                 job.segments, job.offsets, job.offsets + 1, 0, 8 * sizeof(T),
                                                 job.stream);
}

cudaError_t cub_segmented_argsort(void* scratch, std::size_t& bytes, const DeviceJob<std::int32_t>& job) {
  return cub::DeviceSegmentedSort::StableSortPairs(scratch, bytes, job.keys, job.sorted, job.positions,
                                                   job.order, job.key_count, job.segments, job.offsets,
                                                   job.offsets + 1, job.stream);
}

cudaError_t cub_segmented_radix_argsort(void* scratch, std::size_t& bytes,
                                        const DeviceJob<std::int32_t>& job) {
  return cub::DeviceSegmentedRadixSort::SortPairs(scratch, bytes, job.keys, job.sorted, job.positions,
                                                  job.order, job.key_count, job.segments, job.offsets,
                                                  job.offsets + 1, 0, 32, job.stream);
}

template cudaError_t cub_segmented_sort(void*, std::size_t&, const DeviceJob<std::int32_t>&);
template cudaError_t cub_segmented_sort(void*, std::size_t&, const DeviceJob<std::int64_t>&);
template cudaError_t cub_segmented_radix_sort(void*, std::size_t&, const DeviceJob<std::int32_t>&);
template cudaError_t cub_segmented_radix_sort(void*, std::size_t&, const DeviceJob<std::int64_t>&);

}  // namespace hopsort::bench
