#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/cuda/runtime.hpp"

namespace hopsort::bench {

/// Random keys in segments, drawn and checked on the device: the host would take a thousand times longer
/// than the sort. T is std::int32_t or std::int64_t. The checks throw CheckFailed.
template <class T>
class DeviceWorkload {
 public:
  DeviceWorkload(const std::vector<std::size_t>& offsets, cudaStream_t stream);

  std::span<T> keys() const { return keys_.span(); }
  std::span<const std::size_t> offsets() const { return offsets_.span(); }
  /// Each key's position in its segment, which the peers' argsorts carry along.
  const std::uint32_t* positions() const { return positions_.data(); }

  void refresh();
  /// Each segment of `sorted` must be in order, and hold the keys that refresh() put there.
  void check_sorted(const T* sorted) const;
  /// `order` must be the stable argsort of each segment of keys().
  void check_order(const std::uint32_t* order) const;

 private:
  cudaStream_t stream_;
  cuda::DeviceBuffer<std::size_t> offsets_;
  cuda::DeviceBuffer<T> keys_;
  cuda::DeviceBuffer<std::uint32_t> positions_;
  std::uint64_t first_draw_ = 0;
};

}  // namespace hopsort::bench
