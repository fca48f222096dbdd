#pragma once

#include <span>
#include <string>
#include <vector>

#include <hopsort/progress.hpp>

namespace hopsort {

/// Something that a paper states, beside what the real graph shows.
struct Claim {
  /// The paper and the place in it, such as "Lee, Table 2".
  std::string source;
  /// What is compared, and over which sizes.
  std::string claim;
  std::string paper;
  std::string measured;
  bool agrees = false;
};

/// Checks the tables, examples and theorems of Li, Peng and Chu's "Parallel Sorting on Recursive Dual-Nets"
/// and of Lee's "Design of a Partitionable Single-Stage Shuffle-Exchange Network". See docs/papers.md.
std::vector<Claim> reproduce_papers(Progress& progress = Progress::unwatched());

std::string to_json(std::span<const Claim> claims);
std::string to_text(std::span<const Claim> claims);

}  // namespace hopsort
