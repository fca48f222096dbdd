#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

// Benchmarks are named <device>/<work>/<contender>/<type>/<length>, and time only the work itself:
// making fresh input and checking the output lie outside.
namespace hopsort::bench {

/// Registers a benchmark whose body reports each iteration through State::SetIterationTime.
inline benchmark::internal::Benchmark* add_benchmark(const std::string& name,
                                                     const std::function<void(benchmark::State&)>& body) {
  return benchmark::RegisterBenchmark(name.c_str(), body)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

template <class Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Adds the counter "<unit>/s", such as keys/s or hops/s.
inline void count_rate(benchmark::State& state, const std::string& unit, std::uint64_t per_iteration) {
  state.counters[unit + "/s"] = {static_cast<double>(per_iteration),
                                 benchmark::Counter::kIsIterationInvariantRate};
}

/// Times `sort`, which returns its seconds, on fresh keys of a Workload, and calls `check` after each run.
/// One run goes first untimed, to start threads and load code.
template <class Workload, class Sort, class Check>
void measure(benchmark::State& state, Workload& workload, const Sort& sort, const Check& check) {
  const auto run = [&] {
    workload.refresh();
    const double seconds = sort();
    check();
    return seconds;
  };
  run();
  for ([[maybe_unused]] const auto iteration : state) state.SetIterationTime(run());
  count_rate(state, "keys", workload.keys().size());
}

}  // namespace hopsort::bench
