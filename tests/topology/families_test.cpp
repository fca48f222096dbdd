#include <gmock/gmock.h>

#include <string>

#include <hopsort/error.hpp>
#include <hopsort/ssen_to_psen.hpp>
#include <hopsort/topology.hpp>

#include "tests/support/command.hpp"
#include "tests/topology/graphs.hpp"

namespace hopsort {
namespace {

using namespace hopsort::testing;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string listed(const char* spec) {
  std::string text;
  for (const auto& [low, high] : links_of(*make_topology(spec))) {
    text += (text.empty() ? "" : " ") + std::to_string(low) + "-" + std::to_string(high);
  }
  return text;
}

auto refuses_with(const std::string& cause) { return ThrowsMessage<Error>(HasSubstr(cause)); }

TEST(Families, NumberTheirNodesAsDefined) {
  EXPECT_EQ(listed("ring:1"), "");
  EXPECT_EQ(listed("ring:2"), "0-1");
  EXPECT_EQ(listed("mesh:2x3"), "0-1 0-3 1-2 1-4 2-5 3-4 4-5");
  EXPECT_EQ(listed("torus:2x1x3"), "0-1 0-2 0-3 1-2 1-4 2-5 3-4 3-5 4-5");
  EXPECT_EQ(listed("ccc:1"), "0-1");
  EXPECT_EQ(listed("ccc:2"), "0-1 0-2 1-5 2-3 3-7 4-5 4-6 6-7");
  EXPECT_EQ(listed("wk:3:2"), "0-1 0-2 1-2 1-3 2-6 3-4 3-5 4-5 5-7 6-7 6-8 7-8");
  EXPECT_EQ(listed("butterfly:2"), "0-4 0-5 1-4 1-5 2-6 2-7 3-6 3-7 4-8 4-10 5-9 5-11 6-8 6-10 7-9 7-11");
  EXPECT_EQ(listed("rdn:1:ring:2"), "0-1 0-4 1-6 2-3 2-5 3-7 4-5 6-7");
}

TEST(Families, HaveEachLinkAtBothEndsAndSayWhenPortsCoincide) {
  for (const char* spec : kSmallSpecs) {
    const auto topology = make_topology(spec);
    std::multiset<Link> arcs;
    for (Node node = 0; node < topology->nodes(); ++node) {
      for (Port port = 0; port < topology->ports(); ++port)
        arcs.emplace(node, topology->neighbour(node, port));
    }
    for (const auto& [from, to] : arcs) {
      ASSERT_TRUE(arcs.contains({to, from})) << spec;
      ASSERT_TRUE(from == to || topology->ports_may_coincide() || arcs.count({from, to}) == 1) << spec;
    }
  }
}

TEST(Specs, IgnoreCapitalsAndSpaces) {
  EXPECT_EQ(make_topology(" RDN : 1 : Torus : 3 X 4\n")->spec(), "rdn:1:torus:3x4");
}

TEST(Specs, AreRefusedWithTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "the forms are hypercube:n"},
      {"tours:4x4", "torus:AxB.."},
      {"ring", "a number is missing; the form is ring:n"},
      {"ring:0", "0 is too small"},
      {"ring:-3", "'-3' is not a whole number"},
      {"ring:1 0", "'1 0' is not a whole number"},
      {"ring:4:4", "':4' is left over"},
      {"mesh:4x", "a number is missing"},
      {"mesh:4,4", "the form is mesh:AxB.."},
      {"wk:4", "a number is missing"},
      {"wk:70000:1", "degree 70000"},
      {"file:", "its last part is missing"},
      {"hypercube:64", "hypercube:64 has 1.84e+19 nodes"},
      {"torus:65536x65536", "has 4294967296 nodes"},
      {"ccc:4000000000", "more nodes than any memory holds"},
      {"dualcube:17", "dualcube:17 has 8589934592 nodes"},
      {"rdn:9:hypercube:9", "rdn:9:hypercube:9 has 9.39e+1540 nodes"},
      {"rdn:1:rdn:1:hypercube:40", "rdn:1:rdn:1:hypercube:40 has 1.17e+49 nodes"},
      {"rdn:4000000000:ring:1", "rdn:4000000000:ring:1 has more nodes"}};
  for (const auto& [spec, cause] : cases) {
    EXPECT_THAT([text = spec] { make_topology(text); }, refuses_with(cause));
  }
}

TEST(Lists, DropRepeatsAndKeepNames) {
  const auto graph = make_topology(std::vector<Link>{{1, 0}, {0, 1}, {2, 2}, {2, 1}}, {"a", "b", "0"});
  EXPECT_THAT(links_of(*graph), ElementsAre(Link(0, 1), Link(1, 2)));
  EXPECT_EQ(graph->total_ports(), 4);
  EXPECT_EQ(find_node(*graph, "0"), 2);
  EXPECT_THAT([&] { find_node(*graph, "1"); }, refuses_with("no node '1'"));
  EXPECT_EQ(make_topology({}, {"alone"})->nodes(), 1);
}

TEST(Lists, AreRefusedWhenDisconnected) {
  const auto making = [](const std::vector<Link>& links, const std::vector<std::string>& names = {}) {
    return [=] { make_topology(links, names); };
  };
  EXPECT_THAT(making({{0, 1}, {2, 3}}), refuses_with("from node 0 to node 2"));
  EXPECT_THAT(making({{0, 1}}, {"a", "b", "c"}), refuses_with("from node a to node c"));
  EXPECT_THAT(making({{0, 1}, {1, 4000000000}}), refuses_with("from node 2 to node 4000000000"));
  EXPECT_THAT(making({{0, 2}}, {"a", "b"}), refuses_with("only 2 nodes have names"));
  EXPECT_THAT(making({}), refuses_with("empty"));
}

using GraphFiles = FolderTest;

TEST_F(GraphFiles, WorkAsTheBaseOfAnRdn) {
  const std::string file = write("My Ring.txt", "0 1\n1 2\n2 0\n");
  EXPECT_EQ(links_of(*make_topology("RDN:1:File:" + file)), links_of(*make_topology("rdn:1:ring:3")));
}

TEST(SsenToPsen, AddsJustTheLinksThatThePsenHasMore) {
  EXPECT_THAT(ssen_to_psen(4).added_links,
              ElementsAre(Link(1, 4), Link(3, 5), Link(5, 6), Link(9, 10), Link(10, 12), Link(11, 14)));
  for (int bits = 1; bits <= 16; ++bits) {
    std::set<Link> links = links_of(*make_topology("ssen:" + std::to_string(bits)));
    for (const Link& link : ssen_to_psen(bits).added_links) ASSERT_TRUE(links.insert(link).second);
    ASSERT_TRUE(links == links_of(*make_topology("psen:" + std::to_string(bits)))) << bits;
  }
}

}  // namespace
}  // namespace hopsort
