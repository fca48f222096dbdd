#pragma once

#include <CLI/CLI.hpp>

namespace hopsort::cli {

// Each adds one subcommand, whose callback runs it. A callback reports failure by throwing:
// CheckFailed gives exit status 1, and anything else 2.
void add_sort_command(CLI::App& parent);
void add_compare_command(CLI::App& parent);
void add_network_command(CLI::App& parent);
void add_topology_command(CLI::App& parent);
void add_reproduce_command(CLI::App& parent);

}  // namespace hopsort::cli
