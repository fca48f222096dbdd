#pragma once

#include <cstdint>
#include <string>

#include <hopsort/network.hpp>
#include <hopsort/plan.hpp>
#include <hopsort/topology.hpp>

// Pictures as SVG. Each call throws Error for what is past its limits.
namespace hopsort {

inline constexpr Node kMaxDrawnNodes = 2048;
inline constexpr std::uint64_t kMaxDrawnLinks = 16384;
/// For the graphs that have no layout of their own, and need Graphviz's `dot` program on the PATH.
inline constexpr Node kMaxGraphvizNodes = 1024;
inline constexpr Wire kMaxDrawnWires = 1024;
inline constexpr std::uint64_t kMaxDrawnComparators = 65536;

/// Refuses at once a topology that is too large to draw.
void check_drawable(const Topology& topology);

/// An RDN shows its classes and clusters, and a PSEN its partitions and added links.
std::string to_svg(const Topology& topology);
/// The plan's topology with its links coloured by load. Needs PlanOptions::keep_link_loads.
std::string to_svg(const Plan& plan);
/// The wire diagram. Where some comparator sends the larger key up, arrows point to the larger key.
std::string to_svg(const Network& network);

}  // namespace hopsort
