#pragma once

#include <memory>
#include <span>

#include <hopsort/verify.hpp>

namespace hopsort {

/// A network as a circuit of AND and OR gates in a SAT solver. All questions share one bound on the effort.
class Circuit {
 public:
  enum class Answer { found, impossible, gave_up };

  Circuit(Wire wires, std::span<const Comparator> sequence, std::uint64_t effort, const char* phase,
          Progress& progress);
  ~Circuit();

  Answer find_unsorted_output();
  Answer find_swap(std::size_t position);
  /// What was just found.
  ZeroOneKeys input();

 private:
  class Solver;

  /// Two variables, of which the first should never exceed the second.
  struct Pair {
    int smaller;
    int larger;
  };

  Answer find_descent(Pair pair);

  std::unique_ptr<Solver> solver_;
  std::vector<Pair> operands_;  // of each comparator
  std::vector<int> outputs_;
};

}  // namespace hopsort
