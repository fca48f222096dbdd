#pragma once

#include <cstddef>
#include <memory>

namespace hopsort {

/// While one lives, hopsort uses at most this many threads in the whole process. 0 sets no limit.
class ThreadLimit {
 public:
  explicit ThreadLimit(std::size_t threads);

 private:
  std::shared_ptr<void> control_;
};

/// The number of threads that a large job would use now.
std::size_t thread_count();

}  // namespace hopsort
