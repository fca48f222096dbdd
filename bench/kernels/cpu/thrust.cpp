#include <thrust/sort.h>
#include <thrust/system/cpp/execution_policy.h>
#include <thrust/system/tbb/execution_policy.h>

#include "bench/kernels/cpu/peers.hpp"
#include "kernels/common/key_order.hpp"

namespace hopsort::bench {

template <Key T>
void thrust_cpp_sort(T* keys, std::size_t count) {
  thrust::sort(thrust::cpp::par, keys, keys + count);
}

template <Key T>
void thrust_tbb_sort(T* keys, std::size_t count) {
  thrust::sort(thrust::tbb::par, keys, keys + count);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define HOPSORT_INSTANTIATE(T)                    \
  template void thrust_cpp_sort(T*, std::size_t); \
  template void thrust_tbb_sort(T*, std::size_t);
// NOLINTEND(bugprone-macro-parentheses)
HOPSORT_FOR_EACH_KEY(HOPSORT_INSTANTIATE)

}  // namespace hopsort::bench
