#include <algorithm>

#include <hopsort/pictures.hpp>
#include <hopsort/sort_report.hpp>
#include <hopsort/topology_report.hpp>

#include "host/report/link_load_visit.hpp"
#include "host/report/page/page.hpp"
#include "host/report/page/player_data.hpp"
#include "host/report/picture/svg.hpp"
#include "host/report/plan_json.hpp"

namespace hopsort {
namespace {

constexpr std::size_t kMostStageBars = 600;
constexpr std::uint64_t kMostLoadBars = 60;
constexpr std::size_t kMostListedPartitions = 512;

// Past these, a picture or a player would not fit the page.
constexpr Node kMostDrawnNodes = 648;
constexpr std::uint64_t kMostDrawnLinks = 4096;
constexpr std::uint64_t kMostPlayedHops = 500'000;
constexpr std::uint64_t kMostPlayedComparators = 16'384;

/// Leaves of each run of `width` stages only the slowest.
void thin_stages(std::vector<Stage>& stages, std::size_t width) {
  std::vector<Stage> slowest;
  for (std::size_t first = 0; first < stages.size(); first += width) {
    slowest.push_back(
        std::ranges::max(std::span(stages).subspan(first, std::min(width, stages.size() - first)), {},
                         [](const Stage& stage) { return stage.counts.steps; }));
  }
  stages = std::move(slowest);
}

Json load_histogram(const Plan& plan, Progress& progress) {
  const std::uint64_t width = plan.counts().max_link_load / kMostLoadBars + 1;
  std::vector<std::uint64_t> links(plan.counts().max_link_load / width + 1);
  std::uint64_t unused = 0;
  visit_link_loads(plan, progress, [&](const LinkLoad& link) {
    ++links.at(link.messages / width);
    unused += link.messages == 0 ? 1 : 0;
  });
  return {{"width", width}, {"links", links}, {"unused", unused}};
}

Json summary_data(const Simulation& simulation, Progress& progress) {
  PlanSummary summary = summarize(simulation.plan);
  const std::size_t stages = summary.stages.size();
  const std::size_t stages_per_bar = std::max<std::size_t>(1, (stages + kMostStageBars - 1) / kMostStageBars);
  thin_stages(summary.stages, stages_per_bar);
  summary.partitions.resize(std::min(summary.partitions.size(), kMostListedPartitions));
  for (std::string* name : {&summary.topology, &summary.network, &summary.options.placement}) {
    *name = shortened(*name, kLongestPageName);
  }
  return {{"report", simulation_json(simulation, plan_json(summary))},
          {"stage_count", stages},
          {"stages_per_bar", stages_per_bar},
          {"partition_count", simulation.plan.partitions().size()},
          {"loads", load_histogram(simulation.plan, progress)}};
}

std::string page_of(const Json& data, std::string_view topology = "", std::string_view network = "") {
  return fill_page("sort.html", data, {{"topology", topology}, {"network", network}});
}

}  // namespace

std::string to_html(const Simulation& simulation, const std::optional<Keys>& input, Progress& progress) {
  const Plan& plan = simulation.plan;
  Json data = summary_data(simulation, progress);
  if (plan.topology().nodes() > kMostDrawnNodes || count_links(plan.topology()).links > kMostDrawnLinks) {
    return page_of(data);
  }
  progress.begin("drawing", 1);
  const std::string topology = draw_loads(plan, WithoutGraphviz::use_circle);

  // The fullest page that fits: with the player, with the picture, or with neither.
  if (plan.counts().hops <= kMostPlayedHops && plan.counts().comparators <= kMostPlayedComparators) {
    const Keys keys =
        input ? playable_keys(*input)
              : random_keys(key_type(simulation.keys), key_count(simulation.keys), plan.options().seed);
    data["player"] = player_data(plan, keys, progress);
    std::string page = page_of(data, topology, to_svg(plan.network()));
    if (page.size() < kMaxPageBytes) return page;
    data.erase("player");
  }
  std::string page = page_of(data, topology);
  return page.size() < kMaxPageBytes ? page : page_of(data);
}

}  // namespace hopsort
