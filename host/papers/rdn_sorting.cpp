// The slides' two sorting algorithms and their two theorems.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include <hopsort/simulate.hpp>

#include "host/papers/claims.hpp"
#include "host/topology/adjacency.hpp"

namespace hopsort::papers {
namespace {

/// Runs the hypercube pseudocode on every input of zeros and ones, and counts those that come out sorted.
std::int64_t inputs_sorted(int n, bool tests_bit_j) {
  const Node nodes = Node{1} << n;
  std::int64_t sorted = 0;
  for (Node input = 0; input < Node{1} << nodes; ++input) {
    Node keys = input;  // one bit a node
    for (int i = 0; i < n; ++i) {
      for (int j = i; j >= 0; --j) {
        Node results = 0;
        for (Node id = 0; id < nodes; ++id) {
          const Node own = keys >> id & 1;
          const Node received = keys >> (id ^ 1U << j) & 1;
          const bool keeps_max = (id >> (i + 1) & 1) != (id >> (tests_bit_j ? j : i) & 1);
          results |= (keeps_max ? own | received : own & received) << id;
        }
        keys = results;
      }
    }
    const int ones = std::popcount(input);
    sorted += keys == ((Node{1} << ones) - 1) << (nodes - ones) ? 1 : 0;
  }
  return sorted;
}

void check_hypercube_pseudocode(Claims& claims) {
  claims.begin(kSlides, "Bitonic Sorting Algorithm on n-Cube");
  const Series all = series(1, 3, [](int n) { return 1 << (1 << n); });
  for (const bool tests_bit_j : {false, true}) {
    claims.expect_equal(fmt::format("0-1 inputs sorted by the pseudocode {}, n = 1..3",
                                    tests_bit_j ? "with bit j in its test" : "as printed"),
                        all, series(1, 3, [&](int n) { return inputs_sorted(n, tests_bit_j); }));
  }
}

/// RDN^k(Q(m)).
struct CubeNet {
  int k;
  int m;

  int bits() const { return (m << k) + (1 << k) - 1; }
  CubeNet inner() const { return {k - 1, m}; }
  TopologyPtr topology() const { return member_of(fmt::format("rdn:{}:hypercube", k), m); }

  bool is_class_bit(int bit) const {
    return k > 0 && (bit == bits() - 1 || inner().is_class_bit(bit % inner().bits()));
  }

  /// Inverts the class bit, and swaps the two halves under it.
  Node cross(Node node) const {
    const int half = inner().bits();
    const Node differing = (node ^ node >> half) & ((Node{1} << half) - 1);
    return node ^ differing ^ differing << half ^ Node{1} << 2 * half;
  }

  /// Algorithm 1's path for a bit, without its start. The slides spell it out for k = 2.
  std::vector<Node> path(Node node, int bit) const {
    if (k == 0 || is_class_bit(bit)) return {node ^ Node{1} << bit};
    if (bit < inner().bits()) return inner().path(node, bit);
    std::vector<Node> nodes = inner().path(cross(node), bit - inner().bits());
    nodes.insert(nodes.begin(), cross(node));
    nodes.push_back(cross(nodes.back()));
    return nodes;
  }
};

/// How many of Algorithm 1's paths for one kind of bit follow links to the partner, and how many there are.
std::pair<std::int64_t, std::int64_t> count_real_paths(CubeNet net, bool class_bits) {
  const Adjacency graph(*net.topology());
  std::int64_t real = 0;
  std::int64_t all = 0;
  for (int bit = 0; bit < net.bits(); ++bit) {
    if (net.is_class_bit(bit) != class_bits) continue;
    for (Node start = 0; start < graph.nodes(); ++start, ++all) {
      Node at = start;
      for (const Node next : net.path(start, bit)) {
        if (!std::ranges::binary_search(graph.around(at), next)) break;
        at = next;
      }
      real += at == (start ^ Node{1} << bit) ? 1 : 0;
    }
  }
  return {real, all};
}

void check_algorithm_1(Claims& claims) {
  claims.begin(kSlides, "Algorithm 1");
  for (const bool class_bits : {false, true}) {
    Series real;
    Series all;
    for (const int m : {1, 2, 3}) {
      std::tie(real.emplace_back(), all.emplace_back()) = count_real_paths({2, m}, class_bits);
    }
    claims.expect_equal(fmt::format("{}-bit paths that follow links, from all nodes of RDN2(Q(m)), m = 1..3",
                                    class_bits ? "class" : "field"),
                        all, real);
  }
  claims.expect_for_all("with real class-bit routes it sorts random keys on RDN2(Q(n))", 1, 3, [](int m) {
    SortOptions options;
    options.placement = "identity";
    options.backend = Backend::cpu;
    return simulate(CubeNet{2, m}.topology(), std::nullopt, options).sorted;
  });
}

constexpr std::array<CubeNet, 7> kNets = {{{1, 1}, {1, 2}, {1, 4}, {2, 1}, {2, 2}, {2, 3}, {3, 1}}};
constexpr std::string_view kRange = "(k, m) = (1,1) (1,2) (1,4) (2,1) (2,2) (2,3) (3,1)";

Series over_nets(const std::function<std::int64_t(CubeNet, int index)>& value) {
  return series(0, kNets.size() - 1, [&](int index) { return value(kNets.at(index), index); });
}

void check_theorems(Claims& claims) {
  std::vector<Plan> identity;
  std::vector<Plan> dual;
  for (const CubeNet net : kNets) {
    identity.emplace_back(net.topology(), PlanOptions{.placement = "identity"});
    dual.emplace_back(net.topology(), PlanOptions{.placement = "dual"});
  }

  claims.begin(kSlides, "Theorem 1");
  const Series bounds = over_nets([](CubeNet net, int) { return 2 * net.k + 1; });
  const auto worst = [](const std::vector<Plan>& plans, bool class_bits, std::uint64_t Counts::* count) {
    return over_nets([&](CubeNet net, int index) {
      const auto last_phase = plans[index].stages().last(net.bits());  // from the top bit down
      std::uint64_t most = 0;
      for (int bit = 0; bit < net.bits(); ++bit) {
        if (net.is_class_bit(bit) == class_bits)
          most = std::max(most, last_phase[net.bits() - 1 - bit].counts.*count);
      }
      return most;
    });
  };
  const auto check = [&](std::string_view what, const Series& measured) {
    claims.expect_at_most(fmt::format("{}; {}", what, kRange), bounds, measured);
  };
  check("steps for a field bit, all pairs at once", worst(identity, false, &Counts::steps));
  check("hops between partners for a class bit", worst(identity, true, &Counts::max_hops));
  check("steps for a field bit, dual numbering", worst(dual, false, &Counts::steps));
  check("steps for a class bit, dual numbering", worst(dual, true, &Counts::steps));

  // An order of growth has no value to compare. These constants follow from Theorem 1, as an address has
  // n < 2·m·2^k bits and the sort has n(n + 1)/2 stages.
  claims.begin(kSlides, "Theorem 2");
  const auto square = [](std::int64_t value) { return value * value; };
  claims.expect_at_most(
      fmt::format("computation steps, within 2(m 2^k)^2; {}", kRange),
      over_nets([&](CubeNet net, int) { return 2 * square(net.m << net.k); }),
      over_nets([&](CubeNet, int index) { return identity[index].counts().compare_steps; }));
  for (const auto* plans : {&identity, &dual}) {
    claims.expect_at_most(fmt::format("communication steps{}, within 6(m k 2^k)^2; {}",
                                      plans == &dual ? ", dual numbering" : "", kRange),
                          over_nets([&](CubeNet net, int) { return 6 * square(net.m * net.k << net.k); }),
                          over_nets([&](CubeNet, int index) { return (*plans)[index].counts().steps; }));
  }
}

}  // namespace

void check_rdn_sorting(Claims& claims) {
  check_hypercube_pseudocode(claims);
  check_algorithm_1(claims);
  check_theorems(claims);
}

}  // namespace hopsort::papers
