#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/command.hpp"

namespace hopsort {
namespace {

using Json = nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class CompareCommand : public testing::FolderTest {
 protected:
  Json rows(const std::string& arguments) {
    const auto outcome = run("hopsort compare --json " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(outcome.out);
  }

  std::vector<std::string> column(const std::string& arguments, const char* key) {
    std::vector<std::string> values;
    for (const Json& row : rows(arguments)) values.push_back(row.at(key));
    return values;
  }
};

TEST_F(CompareCommand, ReadsAPlacementOnce) {
  const auto outcome = run("echo 3 1 0 2 | hopsort compare ring:4 mesh:4 --placement file:- --csv");
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 3) << outcome.err;
  EXPECT_EQ(run("hopsort compare ring:4 --placement identity,file:missing").status, 2);
}

TEST_F(CompareCommand, GivesEachScheduleTheReportThatSortGives) {
  Json all = rows("rdn:1:hypercube:2 psen:4 ring:5 --ports one,all --combine yes,no --seed 3");
  ASSERT_EQ(all.size(), (2 + 2 + 1) * 4);
  for (Json& row : all) {
    const std::string spec = row.at("topology");
    const Json sorted =
        Json::parse(run(fmt::format("hopsort sort --json --topology {} --schedule {} --ports {} {}", spec,
                                    row.at("schedule").dump(), row.at("ports").dump(),
                                    row.at("combine") ? "" : "--no-combine"))
                        .out);
    const Json graph = Json::parse(run("hopsort topology --json " + spec).out);
    EXPECT_FALSE(row.contains("sorted"));
    EXPECT_EQ(row.at("steps_x_links"), sorted.at("steps").get<int>() * graph.at("links").get<int>());
    row.erase("seconds");
    row.erase("steps_x_links");
    for (const auto& [key, value] : row.items())
      EXPECT_EQ(value, (sorted.contains(key) ? sorted : graph).at(key)) << key;
  }
}

TEST_F(CompareCommand, SweepsRanges) {
  write("1..2:x", "0 1\n");
  EXPECT_THAT(
      column("'Ring: 3 .. 4' mesh:2..3x2..3x2 torus:2x3..4 rdn:1..2:ring:1..2 rdn:1:file:1..2:x "
             "--schedule stationary",
             "topology"),
      ElementsAre("ring:3", "ring:4", "mesh:2x2x2", "mesh:3x3x2", "torus:2x3", "torus:2x4", "rdn:1:ring:1",
                  "rdn:1:ring:2", "rdn:2:ring:1", "rdn:2:ring:2", "rdn:1:file:1..2:x"));
}

TEST_F(CompareCommand, TakesListsAndReadsAFileOnce) {
  write("a,b.txt", "0:1\n");
  EXPECT_THAT(column("ring:4 --network 'bitonic, oddeven' --network file:a,b.txt", "network"),
              ElementsAre("bitonic", "oddeven", "file:a,b.txt"));
  EXPECT_EQ(run("echo 0:1 | hopsort compare ring:3..5 --network file:- --csv | wc -l").out, "4\n");
}

TEST_F(CompareCommand, NamesAndSkipsWhatDoesNotExist) {
  const auto outcome = run("hopsort compare rdn:1:hypercube:2 hypercube:5 --placement identity,dual");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("skipped: rdn:1:hypercube:2, dual, migrating: "));
  EXPECT_THAT(outcome.err, HasSubstr("skipped: hypercube:5, dual: the dual placement needs an rdn"));
  EXPECT_THAT(outcome.out,
              ::testing::ContainsRegex("hypercube:5 +identity +stationary +32 +80 +5 +15 +240 +480 +480 "
                                       "+1 +15 +15 +5 +1,200\n"));
}

TEST_F(CompareCommand, KeepsANameInOneCellOfTheCsv) {
  write("a,\"b\";=1+1", "0 1\n");
  EXPECT_EQ(
      run("hopsort compare --csv 'file:a,\"b\";=1+1'").out,
      "topology,nodes,network,wires,placement,schedule,ports,combine,in_node_order,compare_steps,comparators,"
      "messages,hops,max_hops,steps,word_steps,max_link_load,links,min_degree,max_degree,steps_x_links\n"
      "\"file:a,\"\"b\"\";=1+1\",2,bitonic,2,natural,stationary,one,true,true,1,1,2,2,1,1,1,1,1,1,1,1\n");
}

TEST_F(CompareCommand, RefusesMistakesAndLeavesThePageAlone) {
  write("page.html", "old");
  write("unsorted.txt", "0:1,1:2\n");
  for (const auto& [arguments, status, cause] : std::vector<std::tuple<std::string, int, std::string>>{
           {"psen:4 pesn:4", 2, "the forms are hypercube:n"},
           {"psen:8..4", 2, "8..4 ends before it starts"},
           {"psen:4..", 2, "psen:4..16"},
           {"ring:1..4000000000", 2, "more than 4096"},
           {"ring:1..3000 --ports one,all", 2, "at most 4096"},
           {"mesh:2..3x2..4", 2, "equally long"},
           {"psen:4 --placement identity,daul", 2, "unknown placement 'daul'"},
           {"psen:4 --network bitonic,odeven", 2, "unknown network 'odeven'"},
           {"psen:4 --ports one,two", 2, "{one,all}"},
           {"psen:4 --placement dual", 2, "nothing to compare"},
           {"psen:4 --csv --json", 2, "excludes"},
           {"psen:4 --network file:unsorted.txt", 1, "does not sort"}}) {
    const auto outcome = run("hopsort compare --html page.html " + arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out + read("page.html"), "old");
  }
}

}  // namespace
}  // namespace hopsort
