#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/command.hpp"

namespace hopsort {
namespace {

using ::testing::HasSubstr;
using Json = nlohmann::json;
using NetworkCommand = testing::FolderTest;

TEST_F(NetworkCommand, ReportsTheSize) {
  EXPECT_EQ(Json::parse(run("hopsort network oddeven:16 --json").out),
            (Json{{"network", "oddeven"}, {"wires", 16}, {"comparators", 63}, {"depth", 10}}));
  EXPECT_THAT(run("hopsort network transposition:1000000").out, HasSubstr("comparators  499999500000\n"));
}

TEST_F(NetworkCommand, ProvesAFileAndListsRedundantComparatorsInItsOrder) {
  const auto outcome = run("echo '1:2 1:2 3:4 1:3 2:4 2:3 1:4' | hopsort network file:- --verify --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("count from 1"));
  const Json report = Json::parse(outcome.out);
  EXPECT_EQ(report["sorts"], true);
  EXPECT_EQ(report["counterexample"], nullptr);
  EXPECT_EQ(report["redundant"], (Json{1, 6}));
}

TEST_F(NetworkCommand, ANetworkThatDoesNotSortFailsTheCheck) {
  write("bad", "0:1\n1:2\n");
  const auto outcome = run("hopsort network file:bad --verify --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(Json::parse(outcome.out)["sorts"], false);
  EXPECT_EQ(Json::parse(outcome.out)["counterexample"], (Json{1, 1, 0}));
  EXPECT_THAT(run("hopsort network file:bad --verify").out,
              HasSubstr("no: the input 110 (wire 0 first) comes out as 101"));
  EXPECT_EQ(run("hopsort network file:bad --verify --export json").out, "");
  EXPECT_EQ(run("hopsort network file:bad").status, 0);
}

TEST_F(NetworkCommand, RandomInputsAreNotCalledAProof) {
  const auto outcome = run("hopsort network oddeven:257 --verify --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(Json::parse(outcome.out)["sorts"], nullptr);
  EXPECT_THAT(outcome.err, HasSubstr("only random inputs were tried"));
}

TEST_F(NetworkCommand, ExportsWhatItReadsBack) {
  const std::string layers = "[(0,1),(3,2)]\n[(0,2),(1,3)]\n[(0,1),(2,3)]\n";
  EXPECT_EQ(run("hopsort network bitonic:4 --export layers").out, layers);
  EXPECT_EQ(run("hopsort network bitonic:4 --export json | hopsort network file:- --export layers").out,
            layers);
  EXPECT_EQ(Json::parse(run("hopsort network oddeven:3 --export json").out),
            Json::parse(R"({"N": 3, "L": 3, "D": 3, "nw": [[0, 1], [0, 2], [1, 2]]})"));
  EXPECT_EQ(run("hopsort network oddeven:1 --export json | hopsort network file:- --verify").status, 0);
}

TEST_F(NetworkCommand, RefusalsSayWhatToType) {
  write("mine", "0:1");
  for (const auto& [arguments, advice] : {std::pair{"mine", "write file:mine"},
                                          {"bitonic", "such as bitonic:16"},
                                          {"file:none", "cannot read none"},
                                          {"bitonic:4 --export dot", "json,layers"},
                                          {"bitonic:8388608 --export json", "at most"},
                                          {"bitonic:512 --export json >/dev/full", "cannot write"}}) {
    const auto outcome = run(std::string("hopsort network ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(advice));
  }
}

}  // namespace
}  // namespace hopsort
