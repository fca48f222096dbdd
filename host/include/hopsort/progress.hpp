#pragma once

#include <atomic>
#include <cstdint>

#include <hopsort/error.hpp>

namespace hopsort {

/// Lets another thread watch a long job, and stop it. Every member is thread-safe.
class Progress {
 public:
  /// What the job is doing now, such as "planning".
  const char* phase() const { return phase_.load(); }
  /// The finished part of that phase, from 0 to 1.
  double fraction() const {
    const auto done = static_cast<double>(done_.load());
    const auto total = static_cast<double>(total_.load());
    return done < total ? done / total : 1.0;
  }
  /// Makes the job throw Cancelled soon.
  void cancel() { cancelled_.store(true); }

  /// For the job: starts a phase of `total` units of work. `name` must be a string literal.
  void begin(const char* name, std::uint64_t total) {
    done_.store(0);
    total_.store(total);
    phase_.store(name);
  }
  /// For the job: counts finished work, and throws Cancelled after cancel().
  void advance(std::uint64_t units = 1) {
    if (cancelled_.load(std::memory_order_relaxed)) throw Cancelled();
    done_.fetch_add(units, std::memory_order_relaxed);
  }

  /// The default for jobs that nobody watches.
  static Progress& unwatched() {
    static Progress progress;
    return progress;
  }

 private:
  std::atomic<const char*> phase_ = "starting";
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<std::uint64_t> total_ = 1;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace hopsort
