// Section 4 of Lee's paper: the PSEN beside other networks.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <hopsort/topology_report.hpp>

#include "host/papers/claims.hpp"

namespace hopsort::papers {
namespace {

std::int64_t links_of(std::string_view family, int n) {
  return static_cast<std::int64_t>(count_links(*member_of(family, n)).links);
}

void check_theorem_4(Claims& claims) {
  claims.begin(kLee, "Theorem 4");
  const auto is_cheaper = [](int n) { return links_of("psen", n) < links_of("hypercube", n); };
  constexpr std::string_view kClaim = "the PSEN has fewer links than the hypercube";
  claims.expect_for_all(kClaim, 2, 16, is_cheaper);
  claims.expect_for_all(kClaim, 1, 2, is_cheaper);
  claims.expect_for_all("the proof's bound: at most n 2^(n-1) - 2^(n-2) links", 2, 16,
                        [](int n) { return links_of("psen", n) <= (n << (n - 1)) - (1 << (n - 2)); });
}

void check_table_2(Claims& claims) {
  struct Row {
    int n;
    double psen_per_node;
    int psen, cube_per_node, cube, saved;
  };
  constexpr std::array<Row, 9> kTable = {{{3, 2.50, 10, 3, 12, 2},
                                          {4, 3.38, 27, 4, 32, 5},
                                          {5, 4.38, 70, 5, 80, 10},
                                          {6, 5.34, 171, 6, 192, 21},
                                          {7, 6.34, 406, 7, 448, 42},
                                          {8, 7.34, 939, 8, 1024, 85},
                                          {9, 8.34, 2134, 9, 2304, 170},
                                          {10, 9.33, 4779, 10, 5120, 341},
                                          {11, 10.33, 10582, 11, 11264, 682}}};
  constexpr std::string_view kRow = "PSEN {} ({:.2f} a node), hypercube {} ({} a node), saved {}";
  claims.begin(kLee, "Table 2");
  for (const Row& row : kTable) {
    const std::int64_t psen = links_of("psen", row.n);
    const std::int64_t cube = links_of("hypercube", row.n);
    const double nodes = 1 << row.n;
    claims.expect_equal(
        fmt::format("links for {} nodes", nodes),
        fmt::format(kRow, row.psen, row.psen_per_node, row.cube, row.cube_per_node, row.saved),
        fmt::format(kRow, psen, 2.0 * psen / nodes, cube, 2.0 * cube / nodes, cube - psen));
  }
}

/// A line of Table 3.
struct Family {
  std::string_view name;
  std::string_view spec;  // with {0} for n
  std::int64_t (*size)(int n);
  std::int64_t (*bisection_width)(int n);
  bool has_constant_degree;

  TopologyPtr make(int n) const { return make_topology(fmt::format(fmt::runtime(spec), n)); }
};

std::int64_t power(int n) { return std::int64_t{1} << n; }
std::int64_t half_power(int n) { return power(n - 1); }

constexpr Family kButterfly = {"butterfly", "butterfly:{0}", [](int n) { return (n + 1) * power(n); }, power,
                               true};
constexpr Family kHypercube = {"hypercube", "hypercube:{0}", power, half_power, false};
constexpr Family kMesh = {"3-D mesh", "mesh:{0}x{0}x{0}", [](int n) { return std::int64_t{n} * n * n; },
                          [](int n) { return std::int64_t{n} * n; }, true};
constexpr Family kPsen = {"PSEN", "psen:{0}", power, half_power, true};
constexpr std::array kFamilies = {kButterfly, kHypercube, kMesh, kPsen};

void check_bisection(Claims& claims, const Family& family, const Series& sizes) {
  Series stated;
  Series found;
  bool exact = true;
  for (const std::int64_t n : sizes) {
    const Bisection bisection = bisect(*family.make(static_cast<int>(n)));
    stated.push_back(family.bisection_width(static_cast<int>(n)));
    found.push_back(static_cast<std::int64_t>(bisection.width));
    exact = exact && bisection.exact;
  }
  claims.expect_equal(
      fmt::format("{} of the {}, n = {}", exact ? "bisection width" : "narrowest bisection found",
                  family.name, listed(sizes)),
      stated, found);
}

void check_table_3(Claims& claims) {
  constexpr int kLast = 11;  // as in Table 2
  claims.begin(kLee, "Table 3 and Figure 5");
  for (const Family& family : kFamilies) {
    claims.expect_equal(fmt::format("nodes of the {}, n = 1..{}", family.name, kLast),
                        series(1, kLast, family.size),
                        series(1, kLast, [&](int n) { return family.make(n)->nodes(); }));
  }

  claims.begin(kLee, "Table 3 and Figure 6");
  check_bisection(claims, kButterfly, {1, 2, 3});
  check_bisection(claims, kButterfly, {4, 5, 6, 7, 8, 9, 10, 11});
  check_bisection(claims, kHypercube, {1, 2, 3, 4, 5});
  check_bisection(claims, kHypercube, {6, 7, 8, 9, 10, 11});
  check_bisection(claims, kMesh, {2, 4, 6, 8, 10});
  check_bisection(claims, kMesh, {3});
  check_bisection(claims, kPsen, {1, 2, 3, 4, 5});
  check_bisection(claims, kPsen, {6, 7, 8, 9, 10, 11});

  claims.begin(kLee, "Table 3");
  for (const Family& family : kFamilies) {
    const Series degrees = series(1, kLast, [&](int n) { return count_links(*family.make(n)).max_degree; });
    const bool is_constant = degrees[2] == std::ranges::max(degrees);  // the smallest graphs may lack links
    claims.add(fmt::format("largest degree of the {}, n = 1..{}", family.name, kLast),
               family.has_constant_degree ? "constant" : "not constant", listed(degrees),
               is_constant == family.has_constant_degree);
  }
}

}  // namespace

void check_lee_comparison(Claims& claims) {
  check_theorem_4(claims);
  check_table_2(claims);
  check_table_3(claims);
}

}  // namespace hopsort::papers
