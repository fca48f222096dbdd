#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <hopsort/reproduce.hpp>
#include <hopsort/topology.hpp>

namespace hopsort::papers {

inline constexpr std::string_view kSlides = "Li, Peng and Chu";
inline constexpr std::string_view kLee = "Lee";

using Series = std::vector<std::int64_t>;

/// value(first), ..., value(last).
Series series(int first, int last, const std::function<std::int64_t(int)>& value);
/// "1, 2, 5".
std::string listed(const Series& values);

/// Such as psen:4.
TopologyPtr member_of(std::string_view family, int n);

/// Collects the rows, each under the heading set last.
class Claims {
 public:
  void begin(std::string_view paper, std::string_view place);

  void add(std::string claim, std::string paper, std::string measured, bool agrees);
  void expect_equal(std::string claim, const std::string& paper, const std::string& measured);
  void expect_equal(std::string claim, const Series& paper, const Series& measured);
  void expect_at_most(std::string claim, const Series& bounds, const Series& measured);
  /// A statement about every n from `first` to `last`.
  void expect_for_all(std::string_view claim, int first, int last, const std::function<bool(int)>& holds);

  const std::vector<Claim>& rows() const { return rows_; }

 private:
  std::string source_;
  std::vector<Claim> rows_;
};

void check_rdn_properties(Claims& claims);
void check_rdn_sorting(Claims& claims);
void check_lee_construction(Claims& claims);
void check_lee_comparison(Claims& claims);

}  // namespace hopsort::papers
