#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "kernels/cuda/backend.hpp"
#include "kernels/cuda/runtime.hpp"

// The tests of this folder are built twice: by nvcc for a GPU, and by g++ for the simulated one in fibers/.
namespace hopsort::testing {

/// Skips the test, or fails it if HOPSORT_REQUIRE_GPU is set.
#define HOPSORT_SKIP_FOR_LACK_OF(what)                                               \
  do {                                                                               \
    if (std::getenv("HOPSORT_REQUIRE_GPU") != nullptr) FAIL() << "needs " << (what); \
    GTEST_SKIP() << "needs " << (what);                                              \
  } while (false)

class DeviceTest : public ::testing::Test {
 protected:
  void SetUp() override {
    static const cuda::DeviceStatus status = cuda::probe_device();
    if (!status.usable) HOPSORT_SKIP_FOR_LACK_OF("a GPU: " + status.description);
    stream_.emplace();
  }

  /// A non-blocking stream.
  cudaStream_t stream() const { return *stream_; }  // NOLINT(bugprone-unchecked-optional-access)

 private:
  std::optional<cuda::Stream> stream_;
};

/// A copy of some values in device memory, `misalignment` places past an aligned address, between guards.
template <class T>
class DeviceCopy {
 public:
  DeviceCopy(const std::vector<T>& values, cudaStream_t stream, std::size_t misalignment = 0)
      : first_(kGuards + misalignment), count_(values.size()), buffer_(guarded(values), stream) {}

  std::span<T> span() const { return buffer_.span().subspan(first_, count_); }

  /// Also checks that nothing was written outside.
  std::vector<T> read() const {
    std::vector<T> all(buffer_.span().size());
    buffer_.download(all);
    for (std::size_t i = 0; i < kGuards; ++i) {
      EXPECT_EQ(all[first_ - 1 - i], kGuard) << "before the array";
      EXPECT_EQ(all[first_ + count_ + i], kGuard) << "after the array";
    }
    return {all.begin() + first_, all.begin() + first_ + count_};
  }

 private:
  static constexpr std::size_t kGuards = 4;
  static constexpr T kGuard = T{77};

  std::vector<T> guarded(const std::vector<T>& values) const {
    std::vector<T> all(first_ + count_ + kGuards, kGuard);
    std::copy(values.begin(), values.end(), all.begin() + first_);
    return all;
  }

  std::size_t first_;
  std::size_t count_;
  cuda::DeviceBuffer<T> buffer_;
};

/// The offsets of consecutive segments of these lengths.
inline std::vector<std::size_t> offsets_of(const std::vector<std::size_t>& lengths) {
  std::vector<std::size_t> offsets = {0};
  for (const std::size_t length : lengths) offsets.push_back(offsets.back() + length);
  return offsets;
}

}  // namespace hopsort::testing
