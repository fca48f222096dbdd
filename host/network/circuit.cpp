#include "host/network/circuit.hpp"

#include <cadical.hpp>
#include <exception>

namespace hopsort {

/// CaDiCaL, stopped by a count of its conflicts or by the Progress.
class Circuit::Solver : CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  Solver(std::uint64_t most_conflicts, Progress& progress)
      : conflicts_left_(most_conflicts), progress_(progress) {
    solver_.set("quiet", 1);
    // Most questions have no solution, and the next one may be about any variable.
    solver_.set("stabilize", 0);
    solver_.set("elim", 0);
    solver_.connect_terminator(this);
    solver_.connect_learner(this);
  }

  int new_variable() { return ++variables_; }
  bool value(int variable) { return solver_.val(variable) > 0; }

  void add(std::initializer_list<int> clause) {
    for (const int literal : clause) solver_.add(literal);
    solver_.add(0);
  }

  Answer solve(std::initializer_list<int> assumptions) {
    constexpr int kSatisfiable = 10;
    constexpr int kUnsatisfiable = 20;
    progress_.advance(0);
    if (conflicts_left_ == 0) return Answer::gave_up;
    for (const int literal : assumptions) solver_.assume(literal);
    const int result = solver_.solve();
    if (cancellation_) std::rethrow_exception(cancellation_);
    return result == kSatisfiable     ? Answer::found
           : result == kUnsatisfiable ? Answer::impossible
                                      : Answer::gave_up;
  }

 private:
  bool terminate() override { return conflicts_left_ == 0 || cancellation_; }

  /// Called once a conflict. No exception may pass through the solver.
  bool learning(int /*size*/) override {
    if (conflicts_left_ > 0) --conflicts_left_;
    try {
      progress_.advance();
    } catch (const Cancelled&) {
      cancellation_ = std::current_exception();
    }
    return false;
  }
  void learn(int /*literal*/) override {}

  CaDiCaL::Solver solver_;
  int variables_ = 0;
  std::uint64_t conflicts_left_;
  Progress& progress_;
  std::exception_ptr cancellation_;
};

Circuit::Circuit(Wire wires, std::span<const Comparator> sequence, std::uint64_t effort, const char* phase,
                 Progress& progress) {
  // A conflict takes longer in a larger circuit.
  const std::uint64_t most_conflicts = effort / (sequence.size() + 2048);
  progress.begin(phase, most_conflicts);
  solver_ = std::make_unique<Solver>(most_conflicts, progress);
  for (Wire wire = 0; wire < wires; ++wire) outputs_.push_back(solver_->new_variable());
  for (const auto [smaller, larger] : sequence) {
    const int a = outputs_[smaller];
    const int b = outputs_[larger];
    operands_.push_back({a, b});
    const int min = outputs_[smaller] = solver_->new_variable();
    const int max = outputs_[larger] = solver_->new_variable();
    solver_->add({-min, a});
    solver_->add({-min, b});
    solver_->add({min, -a, -b});
    solver_->add({max, -a});
    solver_->add({max, -b});
    solver_->add({-max, a, b});
    solver_->add({-min, max});  // implied, but it shortens proofs
  }
}

Circuit::~Circuit() = default;

Circuit::Answer Circuit::find_unsorted_output() {
  // From both ends inwards: the outer wires are the easiest, and each proof helps the next.
  for (std::size_t turn = 1; turn < outputs_.size(); ++turn) {
    const std::size_t wire = turn % 2 == 1 ? (turn + 1) / 2 : outputs_.size() - turn / 2;
    const Answer answer = find_descent({outputs_[wire - 1], outputs_[wire]});
    if (answer != Answer::impossible) return answer;
  }
  return Answer::impossible;
}

Circuit::Answer Circuit::find_swap(std::size_t position) { return find_descent(operands_[position]); }

Circuit::Answer Circuit::find_descent(Pair pair) {
  const Answer answer = solver_->solve({pair.smaller, -pair.larger});
  if (answer == Answer::impossible) solver_->add({-pair.smaller, pair.larger});
  return answer;
}

ZeroOneKeys Circuit::input() {
  ZeroOneKeys keys(outputs_.size());
  for (std::size_t wire = 0; wire < keys.size(); ++wire)
    keys[wire] = solver_->value(static_cast<int>(wire) + 1);
  return keys;
}

}  // namespace hopsort
