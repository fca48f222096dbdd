#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hopsort/network.hpp>
#include <hopsort/progress.hpp>

// By the 0-1 principle, a network sorts everything if it sorts every input of zeros and ones.
// Effort is counted in steps and not in seconds, so a network always gets the same answer.
namespace hopsort {

/// Past either size, the SAT solver is not asked.
inline constexpr Wire kMaxProvedWires = 256;
inline constexpr std::size_t kMaxProvedComparators = std::size_t{1} << 14;
/// The solver gives up after this many conflicts, divided by 2048 plus the number of comparators.
inline constexpr std::uint64_t kDefaultEffort = std::uint64_t{1} << 30;

/// A 0 or a 1 for each wire.
using ZeroOneKeys = std::vector<std::uint8_t>;

struct Verdict {
  enum class Basis {
    counterexample,  ///< it does not sort
    proof,           ///< it sorts
    too_large,       ///< it sorted random inputs, and no proof was tried
    too_hard,        ///< it sorted random inputs, and the solver reached its limit
  };

  Basis basis = Basis::proof;
  /// An input that fails, and what the network makes of it; else empty.
  ZeroOneKeys counterexample;
  ZeroOneKeys output;
  std::uint64_t inputs_tried = 0;

  /// Nothing where only random inputs were tried.
  std::optional<bool> sorts() const {
    if (basis == Basis::too_large || basis == Basis::too_hard) return std::nullopt;
    return basis == Basis::proof;
  }
};

/// Comparators, by their position in Network::sequence().
struct Redundancy {
  /// Proved never to swap.
  std::vector<std::size_t> redundant;
  /// How many others neither swapped an input that was tried, nor were proved never to.
  std::size_t undecided = 0;
};

/// Takes nothing on trust, not even a generator. Refuses more than kMaxListed comparators.
Verdict verify(const Network& network, Progress& progress = Progress::unwatched(),
               std::uint64_t effort = kDefaultEffort);
Redundancy find_redundant(const Network& network, Progress& progress = Progress::unwatched(),
                          std::uint64_t effort = kDefaultEffort);

/// What was shown, in a few words: "proved for every input", and so on.
std::string describe(const Verdict& verdict);

/// Throws CheckFailed, with the failing input, if the network is found not to sort. A generator costs
/// nothing. Returns a note for the user where only random inputs were tried.
std::optional<std::string> require_sorts(const Network& network, Progress& progress = Progress::unwatched());

}  // namespace hopsort
