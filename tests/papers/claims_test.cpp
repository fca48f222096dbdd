#include "host/papers/claims.hpp"

#include <gmock/gmock.h>

namespace hopsort::papers {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;

Claims two_of_each() {
  Claims claims;
  claims.begin("A", "Table 1");
  claims.expect_equal("same", Series{1, 2}, Series{1, 2});
  claims.expect_equal("other", Series{1, 2}, Series{1, 3});
  claims.begin("A", "Theorem 1");
  claims.expect_at_most("within", {3, 5}, {3, 4});
  claims.expect_at_most("beyond", {3, 5}, {2, 6});
  claims.expect_for_all("positive", 1, 4, [](int n) { return n > 0; });
  claims.expect_for_all("odd", 1, 4, [](int n) { return n % 2 == 1; });
  return claims;
}

TEST(Claims, AgreeOnlyWhereEveryValueDoes) {
  EXPECT_THAT(two_of_each().rows(),
              ElementsAre(FieldsAre("A, Table 1", "same", "1, 2", "1, 2", true),
                          FieldsAre("A, Table 1", "other", "1, 2", "1, 3", false),
                          FieldsAre("A, Theorem 1", "within", "at most 3, 5", "3, 4", true),
                          FieldsAre("A, Theorem 1", "beyond", "at most 3, 5", "2, 6", false),
                          FieldsAre("A, Theorem 1", "positive, n = 1..4", "holds", "holds", true),
                          FieldsAre("A, Theorem 1", "odd, n = 1..4", "holds", "fails for n = 2, 4", false)));
}

TEST(Claims, ArePrintedUnderTheirSource) {
  EXPECT_EQ(to_text(std::span(two_of_each().rows()).first(3)), R"(A, Table 1
  agrees     same
             paper     1, 2
             measured  1, 2
  DISAGREES  other
             paper     1, 2
             measured  1, 3

A, Theorem 1
  agrees     within
             paper     at most 3, 5
             measured  3, 4

2 of 3 rows agree. docs/papers.md explains the others.
)");
}

}  // namespace
}  // namespace hopsort::papers
