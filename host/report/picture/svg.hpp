#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "host/report/picture/layout.hpp"
#include "host/report/words.hpp"

// Pictures carry their looks in attributes, which every SVG program reads. Classes are for the page's player.
namespace hopsort {

inline constexpr std::string_view kInk = "#1f2933";
inline constexpr std::string_view kMutedInk = "#52606d";

/// To a tenth of a pixel, which also hides how machines differ in the last bits.
inline double rounded(double pixels) { return std::round(pixels * 10) / 10 + 0.0; }

inline std::string svg_document(const Box& box, std::string_view title, std::string_view body) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{0} {1} {2} {3}" width="{2}" height="{3}" role="img" )"
      R"(font-family="Helvetica, Arial, sans-serif" font-size="13">)"
      "\n<title>{4}</title>\n"
      R"(<rect x="{0}" y="{1}" width="{2}" height="{3}" fill="#fff"/>)"
      "\n{5}</svg>\n",
      rounded(box.low.real()), rounded(box.low.imag()), rounded(box.width()), rounded(box.height()),
      xml_text(title), body);
}

/// to_svg(plan), with a choice of what to do without Graphviz.
std::string draw_loads(const Plan& plan, WithoutGraphviz without_graphviz);

}  // namespace hopsort
