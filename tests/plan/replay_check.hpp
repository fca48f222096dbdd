#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <hopsort/plan.hpp>

// Replays a plan hop by hop against the rules of the model, and recounts its cost with plain maps.
namespace hopsort::testing {

using DirectedLink = std::pair<Node, Node>;
using Loads = std::map<DirectedLink, std::uint64_t>;

inline std::vector<std::uint64_t> as_list(const Counts& counts) {
  std::vector<std::uint64_t> list;
  list.reserve(kCountFields.size());
  for (const auto& field : kCountFields) list.push_back(counts.*field.second);
  return list;
}

inline std::uint64_t heaviest(const Loads& loads) {
  std::uint64_t most = 0;
  for (const auto& [link, messages] : loads) most = std::max(most, messages);
  return most;
}

inline bool are_linked(const Topology& topology, Node from, Node to) {
  for (Port port = 0; port < topology.ports_at(from); ++port) {
    if (from != to && topology.neighbour(from, port) == to) return true;
  }
  return false;
}

inline void check_step(const Loads& step, const PlanOptions& options) {
  ASSERT_FALSE(step.empty());
  ASSERT_TRUE(options.combine || heaviest(step) == 1);
  if (options.ports == Ports::all) return;
  std::set<Node> senders;
  std::set<Node> receivers;
  for (const auto& [link, messages] : step) {
    ASSERT_TRUE(senders.insert(link.first).second) << "node " << link.first << " sends twice";
    ASSERT_TRUE(receivers.insert(link.second).second) << "node " << link.second << " receives twice";
  }
}

class Replayer {
 public:
  explicit Replayer(const Plan& plan) : plan_(plan), home_(plan.placement().begin(), plan.placement().end()) {
    for (std::size_t part = 0; part < plan.partitions().size(); ++part) {
      part_of_.resize(part_of_.size() + plan.partitions()[part].nodes, part);
    }
  }

  void check_stage(const TracedStage& stage) {
    std::vector<Node> at = home_;
    std::map<Wire, std::vector<std::uint32_t>> steps_of;
    std::vector<Loads> steps;
    Loads loads;
    for (const auto [step, wire, from, to] : stage.hops) {
      ASSERT_TRUE(are_linked(plan_.topology(), from, to));
      ASSERT_EQ(std::exchange(at.at(wire), to), from);
      ASSERT_TRUE(steps_of[wire].empty() || steps_of[wire].back() < step);
      ASSERT_TRUE(part_of_.empty() || part_of_.at(to) == part_of_.at(wire)) << "a hop leaves its partition";
      steps_of[wire].push_back(step);
      steps.resize(std::max<std::size_t>(steps.size(), step + 1));
      for (Loads* sum : {&steps[step], &loads, &all_loads_}) ++(*sum)[{from, to}];
    }

    Counts counts{.comparators = stage.comparators.size(),
                  .messages = steps_of.size(),
                  .hops = stage.hops.size(),
                  .steps = steps.size(),
                  .max_link_load = heaviest(loads)};
    for (const auto& [wire, taken] : steps_of)
      counts.max_hops = std::max<std::uint64_t>(counts.max_hops, taken.size());
    for (const Loads& step : steps) {
      check_step(step, plan_.options());
      counts.word_steps += heaviest(step);
    }
    if (stage.kind == StageKind::move) {
      home_ = at;
      ASSERT_EQ(std::set(at.begin(), at.end()).size(), at.size());
    } else {
      counts.compare_steps = 1;
      std::vector<Node> goal = home_;
      for (const auto [a, b] : stage.comparators) std::swap(goal[a], goal[b]);
      ASSERT_EQ(at, goal);
    }
    ASSERT_EQ(as_list(counts), as_list(plan_.stages()[stages_++].counts));
    for (const auto& [name, member] : kCountFields) {
      total_.*member = name.starts_with("max") ? std::max(total_.*member, counts.*member)
                                               : total_.*member + counts.*member;
    }
  }

  void check_totals() {
    total_.max_link_load = heaviest(all_loads_);
    EXPECT_EQ(stages_, plan_.stages().size());
    EXPECT_EQ(as_list(total_), as_list(plan_.counts()));
    EXPECT_EQ(total_.comparators, plan_.network().comparator_count());
    Node wire = 0;
    EXPECT_EQ(plan_.in_node_order(), std::ranges::all_of(home_, [&](Node node) { return node == wire++; }));
    for (const LinkLoad& link : plan_.busiest_links())
      EXPECT_EQ(link.messages, (all_loads_[{link.from, link.to}]));
    Loads listed;
    plan_.for_each_link_load([&](const LinkLoad& link) {
      EXPECT_TRUE(are_linked(plan_.topology(), link.from, link.to));
      if (link.messages > 0) listed[{link.from, link.to}] += link.messages;
    });
    EXPECT_EQ(listed, all_loads_);
  }

 private:
  const Plan& plan_;
  std::vector<Node> home_;
  std::vector<std::size_t> part_of_;
  std::size_t stages_ = 0;
  Counts total_;
  Loads all_loads_;
};

inline void expect_valid_plan(const std::string& spec, PlanOptions options) {
  SCOPED_TRACE(spec + ", " + options.placement + (options.ports == Ports::all ? ", all-port" : "") +
               (options.combine ? "" : ", no combining"));
  options.keep_link_loads = true;
  const Plan plan(make_topology(spec), options);
  Replayer replayer(plan);
  plan.replay([&](const TracedStage& stage) {
    if (!::testing::Test::HasFailure()) replayer.check_stage(stage);
  });
  if (!::testing::Test::HasFailure()) replayer.check_totals();
}

}  // namespace hopsort::testing
