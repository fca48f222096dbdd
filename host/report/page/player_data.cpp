#include "host/report/page/player_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <hopsort/plan_summary.hpp>
#include <hopsort/sort_report.hpp>

#include "kernels/common/key_order.hpp"

namespace hopsort {
namespace {

constexpr std::size_t kMostPlayedKeys = 4096;

/// JavaScript has neither 64-bit integers nor our order of floats, so it gets each key's rank.
Json ranked(const Keys& keys) {
  std::vector<std::uint64_t> codes;
  std::map<std::uint64_t, std::string> texts;
  std::visit(
      [&](const auto& typed) {
        for (const auto key : typed) texts[codes.emplace_back(encode_key(key))] = fmt::format("{}", key);
      },
      keys);
  Json result = {{"ranks", Json::array()}, {"texts", Json::array()}};
  std::map<std::uint64_t, std::size_t> ranks;
  for (const auto& [code, text] : texts) {
    ranks.emplace(code, ranks.size());
    result["texts"].push_back(text);
  }
  for (const std::uint64_t code : codes) result["ranks"].push_back(ranks.at(code));
  return result;
}

/// Each hop as three numbers: its step, the node where its message started, and the node that it reaches.
/// Without the wires, stages that differ only in those have the same list.
std::vector<std::uint32_t> flat_hops(const TracedStage& stage) {
  std::map<Wire, Node> starts;
  std::vector<std::array<std::uint32_t, 3>> hops;
  hops.reserve(stage.hops.size());
  for (const Hop& hop : stage.hops) {
    hops.push_back({hop.step, starts.emplace(hop.wire, hop.from).first->second, hop.to});
  }
  std::ranges::sort(hops);
  std::vector<std::uint32_t> flat;
  for (const auto& hop : hops) flat.append_range(hop);
  return flat;
}

}  // namespace

Keys playable_keys(const Keys& keys) {
  return std::visit(
      []<class T>(const std::vector<T>& all) -> Keys {
        std::vector<T> sample(std::min(all.size(), kMostPlayedKeys));
        for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = all[i * all.size() / sample.size()];
        return sample;
      },
      keys);
}

Json player_data(const Plan& plan, const Keys& keys, Progress& progress) {
  Json data = ranked(playable_keys(keys));
  data["placement"] = std::vector(plan.placement().begin(), plan.placement().end());
  Json stages = Json::array();
  Json patterns = Json::array();
  std::map<std::vector<std::uint32_t>, std::size_t> pattern_numbers;
  progress.begin("tracing", plan.counts().hops);
  plan.replay([&](const TracedStage& stage) {
    const auto [pattern, is_new] = pattern_numbers.emplace(flat_hops(stage), pattern_numbers.size());
    if (is_new) patterns.push_back(pattern->first);
    std::vector<Wire> comparators;
    for (const auto [smaller, larger] : stage.comparators)
      comparators.insert(comparators.end(), {smaller, larger});
    stages.push_back({{"kind", name_of(stage.kind, kStageKindNames)},
                      {"pattern", pattern->second},
                      {"comparators", comparators}});
    progress.advance(stage.hops.size());
  });
  data["stages"] = std::move(stages);
  data["patterns"] = std::move(patterns);
  return data;
}

}  // namespace hopsort
