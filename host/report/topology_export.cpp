#include <fmt/compile.h>
#include <fmt/format.h>

#include <hopsort/topology_report.hpp>

#include "host/topology/adjacency.hpp"

namespace hopsort {
namespace {

constexpr std::size_t kPieceBytes = 1 << 16;

/// In a label, Graphviz gives a meaning to backslashes and to HTML entities.
std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
    if (letter == '&') quoted += "amp;";
  }
  return quoted + '"';
}

}  // namespace

void export_topology(const Topology& topology, GraphFormat format,
                     const std::function<void(std::string_view)>& write) {
  fmt::memory_buffer text;
  const fmt::appender out(text);
  if (format == GraphFormat::dot) fmt::format_to(out, "graph {} {{\n", dot_string(topology.spec()));

  std::vector<Node> neighbours;
  for (Node node = 0; node < topology.nodes(); ++node) {
    list_neighbours(topology, node, neighbours);
    std::erase_if(neighbours, [&](Node other) { return other < node; });
    switch (format) {
      case GraphFormat::edges:
        for (const Node other : neighbours) fmt::format_to(out, FMT_COMPILE("{} {}\n"), node, other);
        break;
      case GraphFormat::dot:
        fmt::format_to(out, "  {}{};\n", node,
                       topology.names().empty() ? "" : " [label=" + dot_string(topology.names()[node]) + "]");
        for (const Node other : neighbours) fmt::format_to(out, "  {} -- {};\n", node, other);
        break;
      case GraphFormat::anynet:
        fmt::format_to(out, "router {0} node {0}", node);
        for (const Node other : neighbours) fmt::format_to(out, " router {}", other);
        text.push_back('\n');
        break;
    }
    if (text.size() < kPieceBytes) continue;
    write({text.data(), text.size()});
    text.clear();
  }
  if (format == GraphFormat::dot) fmt::format_to(out, "}}\n");
  write({text.data(), text.size()});
}

}  // namespace hopsort
