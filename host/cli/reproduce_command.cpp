#include <iostream>
#include <memory>

#include <hopsort/reproduce.hpp>

#include "host/cli/commands.hpp"
#include "host/cli/terminal.hpp"

namespace hopsort::cli {

constexpr const char* kReproduceHelp = R"(The papers:
  Li, Peng and Chu, "Parallel Sorting on Recursive Dual-Nets"
  Lee, "Design of a Partitionable Single-Stage Shuffle-Exchange Network"
A row that disagrees is a finding, so the exit status is still 0.

Examples:
  hopsort reproduce
  hopsort reproduce --json > claims.json)";

void add_reproduce_command(CLI::App& parent) {
  const auto json = std::make_shared<bool>(false);
  CLI::App& app =
      *parent.add_subcommand("reproduce", "Check the tables and theorems of the RDN and PSEN papers");
  app.footer(kReproduceHelp);
  app.add_flag("--json", *json, "The rows as JSON");
  app.callback([json] {
    const std::vector<Claim> claims = watched(reproduce_papers);
    std::cout << (*json ? to_json(claims) : to_text(claims));
  });
}

}  // namespace hopsort::cli
