#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include <hopsort/pictures.hpp>
#include <hopsort/topology_report.hpp>

#include "tests/support/command.hpp"

namespace hopsort {
namespace {

using Pictures = testing::FolderTest;
using ::testing::HasSubstr;

/// The text from each `before` up to the next `after`.
std::vector<std::string> between(const std::string& text, const std::string& before,
                                 const std::string& after) {
  std::vector<std::string> found;
  for (std::size_t at = text.find(before); at != std::string::npos; at = text.find(before, at)) {
    at += before.size();
    found.push_back(text.substr(at, text.find(after, at) - at));
  }
  return found;
}

std::vector<double> numbers_in(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return std::isalpha(letter) != 0; }, ' ');
  std::istringstream stream(text);
  return {std::istream_iterator<double>(stream), {}};
}

TEST_F(Pictures, ShowEveryNodeApartAndEveryLinkBetweenItsNodes) {
  for (const char* spec : {"ring:1", "ring:2", "ring:7", "mesh:1x5", "torus:4x5", "mesh:3x3x3", "hypercube:5",
                           "ssen:1", "psen:4", "psen:7", "rdn:1:ring:1", "rdn:1:ring:5", "rdn:1:wk:2:2",
                           "dualcube:3", "rdn:2:hypercube:1", "ccc:4", "wk:4:3", "butterfly:3"}) {
    SCOPED_TRACE(spec);
    const TopologyPtr topology = make_topology(spec);
    const std::string svg = to_svg(*topology);
    const std::vector<double> view = numbers_in(between(svg, "viewBox=\"", "\"").at(0));
    std::vector<std::vector<double>> places;
    for (const std::string& node :
         between(between(svg, "class=\"nodes\"", "\n</g>").at(0), "translate(", ")")) {
      const std::vector<double> place = numbers_in(node);
      for (const auto& other : places) ASSERT_GT(std::hypot(place[0] - other[0], place[1] - other[1]), 30);
      for (const int axis : {0, 1}) {
        ASSERT_THAT(place[axis] - view[axis],
                    ::testing::AllOf(::testing::Gt(15), ::testing::Lt(view[axis + 2] - 15)));
      }
      places.push_back(place);
    }
    ASSERT_EQ(places.size(), topology->nodes());

    std::string drawn;
    for (const std::string& link : between(svg, "data-link=\"", "\" stroke")) {
      const Node from = std::stoul(link);
      const Node to = std::stoul(link.substr(link.find('-') + 1));
      const std::vector<double> path = numbers_in(link.substr(link.find('M')));
      ASSERT_EQ(std::vector(path.begin(), path.begin() + 2), places[from]);
      ASSERT_EQ(std::vector(path.end() - 2, path.end()), places[to]);
      drawn += fmt::format("{} {}\n", from, to);
    }
    std::string links;
    export_topology(*topology, GraphFormat::edges, [&](std::string_view text) { links += text; });
    EXPECT_EQ(drawn, links);
  }
}

TEST_F(Pictures, MarkTheLinksThatLeeAddsAndTheLinksThatPartitionsLeaveIdle) {
  const auto dashed = [](const std::string& svg) {
    std::vector<std::string> links;
    for (const std::string& link : between(svg, "data-link=\"", ">")) {
      if (link.contains("dasharray")) links.push_back(link.substr(0, link.find('"')));
    }
    return links;
  };
  const TopologyPtr psen = make_topology("psen:4");
  EXPECT_THAT(dashed(to_svg(*psen)), ::testing::ElementsAre("1-4", "3-5", "5-6", "9-10", "10-12", "11-14"));
  EXPECT_THAT(dashed(to_svg(Plan(psen, {.partitions = {8, 8}, .keep_link_loads = true}))),
              ::testing::IsSupersetOf({"1-8", "3-9", "4-8", "5-10", "6-12", "7-11", "7-14"}));
}

TEST_F(Pictures, DrawEveryComparatorInOrderWithNoneOverlapping) {
  for (const char* spec :
       {"bitonic:1", "bitonic:16", "oddeven:23", "pairwise:12", "bose-nelson:11", "balanced:8"}) {
    SCOPED_TRACE(spec);
    const NetworkPtr network = make_network(spec);
    std::vector<Comparator> drawn;
    std::set<std::pair<double, Wire>> taken;
    std::vector<double> last_x(network->wires());
    for (const std::string& layer : between(to_svg(*network), R"(class="comparators" d=")", "\"")) {
      const std::vector<double> line = numbers_in(layer);
      for (std::size_t i = 0; i < line.size(); i += 3) {
        const auto [from, to] =
            std::pair<Wire, Wire>(std::lround(line[i + 1] / 22), std::lround(line[i + 2] / 22));
        drawn.push_back({from, to});
        for (Wire wire = std::min(from, to); wire <= std::max(from, to); ++wire) {
          ASSERT_TRUE(taken.emplace(line[i], wire).second);
        }
        for (const Wire wire : {from, to}) ASSERT_LT(std::exchange(last_x[wire], line[i]), line[i]);
      }
    }
    std::vector<Comparator> by_layer;
    for (std::size_t layer = 0; layer < network->depth(); ++layer)
      by_layer.append_range(network->comparators(layer));
    EXPECT_EQ(drawn, by_layer);
  }
}

TEST_F(Pictures, AreWellFormedWhateverTheNames) {
  write("a&b.csv", "source,target\n</text><script>,]]>\n]]>,caf\xE9\ncaf\xE9,bell\a\n");
  const auto outcome = run(
      "hopsort topology 'file:a&b.csv' --svg t.svg && hopsort sort --topology 'file:a&b.csv' --svg s.svg && "
      "hopsort network bitonic:8 --svg - > n.svg && xmllint --noout t.svg s.svg n.svg && "
      "xmllint --xpath 'string(/)' t.svg");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("</text><script>"));
}

TEST_F(Pictures, SayWhyTheyCannotBeDrawn) {
  write("old.svg", "old");
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"hopsort topology hypercube:30", "at most 2,048"},
           {"hopsort topology ccc:8", "at most 1,024"},
           {"hopsort sort --topology psen:28", "at most 2,048"},
           {"hopsort network transposition:1000", "at most 1,024 and 65,536"},
           {"PATH=${PATH%%:*} hopsort topology ccc:3", "needs Graphviz"}}) {
    const auto outcome = run(command + " --svg old.svg");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(read("old.svg"), "old");
  }
  EXPECT_EQ(run("PATH=${PATH%%:*} hopsort sort --topology ccc:3 --html page.html").status, 0);
}

TEST_F(Pictures, InTheDocsAreCurrent) {
  for (const auto& [command, name] : std::vector<std::pair<std::string, std::string>>{
           {"sort --topology rdn:1:hypercube:2", "link-loads.svg"},
           {"topology psen:4", "psen.svg"},
           {"network bitonic:16", "bitonic.svg"}}) {
    EXPECT_EQ(run(fmt::format("hopsort {0} --svg {1} && cmp {1} '{2}/docs/images/{1}'", command, name,
                              HOPSORT_SOURCE_DIR))
                  .status,
              0)
        << fmt::format("run: hopsort {} --svg docs/images/{}", command, name);
  }
}

}  // namespace
}  // namespace hopsort
