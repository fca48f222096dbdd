#pragma once

#include <vector>

#include <hopsort/plan.hpp>

namespace hopsort {

/// Plan options that have been checked against their topology.
struct Request {
  TopologyPtr topology;
  PlanOptions options;
  /// One network for each partition, or just the one; and all of them side by side.
  std::vector<NetworkPtr> parts;
  NetworkPtr network;

  /// Whether every part is the papers' bitonic network, in which partners differ in one bit.
  bool is_cube_bitonic() const;
  bool has_plain_placement() const {
    return options.placement == "natural" || options.placement == "identity";
  }
};

/// Throws Error, with the reason, for a combination that does not exist.
Request check_request(TopologyPtr topology, const PlanOptions& options);

}  // namespace hopsort
