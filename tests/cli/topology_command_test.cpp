#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/command.hpp"

namespace hopsort {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using TopologyCommand = testing::FolderTest;

TEST_F(TopologyCommand, ShowsLeesSixLinks) {
  const auto outcome = run("hopsort topology psen:4 --bisection --route 0 3");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out,
            "topology       psen:4\n"
            "nodes          16\n"
            "links          27\n"
            "degree         1 to 4\n"
            "diameter       7\n"
            "mean distance  2.5333\n"
            "cost ratio     2.75\n"
            "added links    6 to ssen:4: 1-4, 3-5, 5-6, 9-10, 10-12, 11-14\n"
            "bisection      5 links (exact)\n"
            "route          0 -> 1 -> 2 -> 3 (3 hops)\n");
  EXPECT_THAT(run("hopsort topology psen:6 --bisection").out, HasSubstr("(an upper bound)"));
}

TEST_F(TopologyCommand, WritesJson) {
  json report = json::parse(run("hopsort topology ring:4 --json --bisection --broadcast --route 3 0").out);
  EXPECT_DOUBLE_EQ(report["mean_distance"], 4.0 / 3);
  EXPECT_EQ(report["broadcast"].size(), 2);
  for (const char* key : {"mean_distance", "broadcast"}) report.erase(key);
  EXPECT_EQ(report, json::parse(R"({"topology": "ring:4", "nodes": 4, "links": 4, "min_degree": 2,
      "max_degree": 2, "diameter": 2, "cost_ratio": 2, "broadcast_steps": 2, "route": [3, 0],
      "bisection": {"width": 2, "exact": true, "halves": [1, 1, 0, 0]}})"));
  EXPECT_TRUE(json::parse(run("hopsort topology ring:1 --json").out).at("cost_ratio").is_null());
}

TEST_F(TopologyCommand, SaysWhatItDidNotMeasure) {
  EXPECT_THAT(run("hopsort topology mesh:1000x1000").out, HasSubstr("not measured"));
  EXPECT_TRUE(json::parse(run("hopsort topology mesh:1000x1000 --json").out).at("diameter").is_null());
}

TEST_F(TopologyCommand, ExportsLinks) {
  EXPECT_EQ(run("hopsort topology ring:3 --export edges").out, "0 1\n0 2\n1 2\n");
  EXPECT_EQ(run("hopsort topology ring:3 --export anynet").out,
            "router 0 node 0 router 1 router 2\nrouter 1 node 1 router 2\nrouter 2 node 2\n");
  EXPECT_EQ(
      run("hopsort topology psen:12 --export edges > a && hopsort topology file:a --export edges | cmp a")
          .status,
      0);
  EXPECT_EQ(run("hopsort topology psen:12 --export edges > /dev/full").status, 2);
}

TEST_F(TopologyCommand, KeepsNamesAsText) {
  write("g", "a\\N b&lt\nb&lt c\"d\n");
  EXPECT_EQ(run("hopsort topology file:g --export dot").out, R"(graph "file:g" {
  0 [label="a\\N"];
  0 -- 1;
  1 [label="b&amp;lt"];
  1 -- 2;
  2 [label="c\"d"];
}
)");
  EXPECT_THAT(run(R"(hopsort topology file:g --route 'c"d' 'a\N')").out, HasSubstr(R"(c"d -> b&lt -> a\N)"));
}

TEST_F(TopologyCommand, RefusesWithTheCause) {
  write("apart", "a b\nc d\n");
  const std::pair<std::string, const char*> cases[] = {
      {"file:apart", "from node a to node c"},        {"file:missing", "missing"},
      {"ring:4 --route 0 4", "its nodes are 0 to 3"}, {"ring:4 --export svg", "anynet"},
      {"ring:4 --export dot --json", "excludes"},     {"rdn:9:hypercube:9", "rdn:9:hypercube:9 has"}};
  for (const auto& [arguments, cause] : cases) {
    const auto outcome = run("hopsort topology " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace hopsort
