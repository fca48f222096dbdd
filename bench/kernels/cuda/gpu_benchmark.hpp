#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "bench/support/measure.hpp"
#include "kernels/cuda/backend.hpp"
#include "kernels/cuda/tuning.hpp"

namespace hopsort::bench {

/// Registers gpu/<name>, which is skipped where there is no GPU. The count of iterations is fixed, as
/// drawing and checking the keys takes far longer than the timed work.
inline void add_gpu_benchmark(const std::string& name, int iterations,
                              const std::function<void(benchmark::State&)>& body) {
  add_benchmark("gpu/" + name, [body](benchmark::State& state) {
    static const cuda::DeviceStatus status = cuda::probe_device();
    if (status.usable) {
      body(state);
    } else {
      state.SkipWithError(status.description.c_str());
    }
  })->Iterations(iterations);
}

/// hopsort with one tuning number changed. Its name as a contender is such as "run_bits=6".
struct TuningVariant {
  std::string name;
  cuda::Tuning tuning;
};

inline std::vector<TuningVariant> vary(const std::string& name, int cuda::Tuning::* number,
                                       std::initializer_list<int> values) {
  std::vector<TuningVariant> variants;
  for (const int value : values) {
    cuda::Tuning tuning;
    if (tuning.*number == value) continue;
    tuning.*number = value;
    variants.push_back({name + "=" + std::to_string(value), tuning});
  }
  return variants;
}

}  // namespace hopsort::bench
