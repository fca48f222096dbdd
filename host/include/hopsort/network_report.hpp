#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <hopsort/network.hpp>
#include <hopsort/progress.hpp>
#include <hopsort/verify.hpp>

namespace hopsort {

struct NetworkReport {
  std::string network;
  Wire wires = 0;
  std::uint64_t comparators = 0;
  std::size_t depth = 0;
  /// Both or neither.
  std::optional<Verdict> verdict;
  std::optional<Redundancy> redundancy;
};

/// The network's size and, with `verified`, whether it sorts and which comparators never swap.
NetworkReport report_network(const Network& network, bool verified = false,
                             Progress& progress = Progress::unwatched());

std::string to_json(const NetworkReport& report);
std::string to_text(const NetworkReport& report);

enum class NetworkFormat {
  json,    ///< SorterHunter's
  layers,  ///< one a line: [(0,1),(2,3)]
};

/// The network as a file that "file:PATH" reads back. Refuses one that is too large for that.
std::string export_network(const Network& network, NetworkFormat format);

}  // namespace hopsort
