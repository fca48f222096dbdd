#include <algorithm>

#include <hopsort/pictures.hpp>

#include "host/report/picture/svg.hpp"

namespace hopsort {
namespace {

constexpr int kWireSpacing = 22;
constexpr int kColumnSpacing = 10;
constexpr int kLayerMargin = 12;

Wire top_of(Comparator comparator) { return std::min(comparator.smaller, comparator.larger); }
Wire bottom_of(Comparator comparator) { return std::max(comparator.smaller, comparator.larger); }

/// Each comparator's column, such that none overlap. As they come by their top wire, no fewer will do.
std::vector<int> assign_columns(const std::vector<Comparator>& layer) {
  std::vector<Wire> bottoms;
  std::vector<int> columns;
  for (const Comparator comparator : layer) {
    const auto free = std::ranges::find_if(bottoms, [&](Wire bottom) { return bottom < top_of(comparator); });
    columns.push_back(static_cast<int>(free - bottoms.begin()));
    (free == bottoms.end() ? bottoms.emplace_back() : *free) = bottom_of(comparator);
  }
  return columns;
}

/// Draws a layer from `x` on, and moves `x` past it.
std::string draw_layer(const std::vector<Comparator>& layer, bool has_arrows, bool is_shaded, int height,
                       int& x) {
  const std::vector<int> columns = assign_columns(layer);
  const int width = std::ranges::max(columns) * kColumnSpacing + 2 * kLayerMargin;
  std::string lines;
  std::string dots;
  std::string heads;
  for (std::size_t i = 0; i < layer.size(); ++i) {
    const int at = x + kLayerMargin + columns[i] * kColumnSpacing;
    const int smaller = static_cast<int>(layer[i].smaller) * kWireSpacing;
    const int larger = static_cast<int>(layer[i].larger) * kWireSpacing;
    const int back = larger > smaller ? -9 : 9;
    lines += fmt::format("M{} {}V{}", at, smaller, has_arrows ? larger + back : larger);
    dots += fmt::format("M{} {}h.01", at, smaller);
    if (has_arrows) {
      heads += fmt::format("M{} {}l4 {}h-8z", at, larger, back);
    } else {
      dots += fmt::format("M{} {}h.01", at, larger);
    }
  }
  const int left = std::exchange(x, x + width);
  return fmt::format(
      R"(<g class="layer"><rect x="{}" y="{}" width="{}" height="{}" fill="#6b7a99" fill-opacity="{}" stroke="none"/>)"
      R"(<path class="comparators" d="{}"/><path d="{}" stroke-width="6.5"/>{}</g>)"
      "\n",
      left, -kWireSpacing / 2, width, height, is_shaded ? 0.09 : 0, lines, dots,
      has_arrows ? fmt::format(R"(<path d="{}" stroke="none"/>)", heads) : "");
}

}  // namespace

std::string to_svg(const Network& network) {
  if (network.wires() > kMaxDrawnWires || network.comparator_count() > kMaxDrawnComparators) {
    throw Error(fmt::format("{} has {} wires and {} comparators, and its picture may have at most {} and {}",
                            network.name(), grouped(network.wires()), grouped(network.comparator_count()),
                            grouped(kMaxDrawnWires), grouped(kMaxDrawnComparators)));
  }
  const bool has_arrows =
      std::ranges::any_of(network.sequence(), [](Comparator pair) { return pair.smaller > pair.larger; });
  const int height = static_cast<int>(network.wires()) * kWireSpacing;
  int x = kLayerMargin;
  std::string layers;
  for (std::size_t layer = 0; layer < network.depth(); ++layer) {
    layers += draw_layer(network.comparators(layer), has_arrows, layer % 2 == 1, height, x);
  }
  x += kLayerMargin;

  std::string wires;
  std::string numbers;
  for (Wire wire = 0; wire < network.wires(); ++wire) {
    wires += fmt::format("M0 {}h{}", wire * kWireSpacing, x);
    numbers += fmt::format(R"(<text x="-7" y="{}">{}</text>)", wire * kWireSpacing + 4.5, wire);
  }
  const double numbers_width = 14 + 7.5 * static_cast<double>(std::to_string(network.wires() - 1).size());
  return svg_document({Point(-numbers_width, -kWireSpacing), Point(x + 8, height)},
                      fmt::format("{} on {} wires", network.name(), network.wires()),
                      fmt::format("<g text-anchor=\"end\" fill=\"{0}\">{1}</g>\n<path class=\"wires\" "
                                  "d=\"{2}\" stroke=\"#7b8794\"/>\n"
                                  "<g class=\"layers\" fill=\"{3}\" stroke=\"{3}\" stroke-width=\"1.5\" "
                                  "stroke-linecap=\"round\">\n{4}</g>\n",
                                  kMutedInk, numbers, wires, kInk, layers));
}

}  // namespace hopsort
