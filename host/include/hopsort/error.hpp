#pragma once

#include <stdexcept>

namespace hopsort {

/// The request or its input is refused. The message names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A check of the result failed: a network does not sort, or the keys came out unsorted.
class CheckFailed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The job was stopped through its Progress.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace hopsort
