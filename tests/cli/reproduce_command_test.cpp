#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/command.hpp"

namespace hopsort {
namespace {

using ::testing::Pair;
using ReproduceCommand = testing::FolderTest;

// Each of these has its section in docs/papers.md.
TEST_F(ReproduceCommand, DisagreesOnlyWhereThePapersAreKnownToSlip) {
  const auto outcome = run("hopsort reproduce --json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  std::map<std::string, int> rows;
  std::vector<std::pair<std::string, std::string>> disagreements;
  for (const auto& row : nlohmann::json::parse(outcome.out)) {
    ++rows[row.at("source")];
    if (!row.at("agrees")) disagreements.emplace_back(row.at("source"), row.at("measured"));
  }
  EXPECT_EQ(rows["Li, Peng and Chu, Cost Ratio"], 8);
  EXPECT_EQ(rows["Li, Peng and Chu, Routing Path Example"], 11);
  EXPECT_EQ(rows["Lee, Table 2"], 9);
  EXPECT_EQ(rows.size(), 18);
  EXPECT_THAT(disagreements,
              ::testing::ElementsAre(
                  Pair("Li, Peng and Chu, Topological Properties", "27/6/3, 60/6/5, 125/6/6"),
                  Pair("Li, Peng and Chu, Topological Properties", "2/1/1, 8/2/4, 24/3/6"),
                  Pair("Li, Peng and Chu, Bitonic Sorting Algorithm on n-Cube", "4, 8, 72"),
                  // Only where the two fields under the class bit are equal.
                  Pair("Li, Peng and Chu, Algorithm 1", "80, 576, 4352"),
                  Pair("Li, Peng and Chu, Theorem 1", "3, 5, 9, 9, 13, 17, 21"),
                  Pair("Lee, Abstract", "fails for n = 4, 5, 6"), Pair("Lee, Theorem 4", "fails for n = 1"),
                  Pair("Lee, Table 3 and Figure 6", "13"), Pair("Lee, Table 3 and Figure 6", "1, 1, 2, 5, 6"),
                  Pair("Lee, Table 3 and Figure 6", ::testing::_),
                  Pair("Lee, Table 3", "1, 2, 3, 4, 6, 7, 9, 10, 12, 13, 15")));
}

}  // namespace
}  // namespace hopsort
