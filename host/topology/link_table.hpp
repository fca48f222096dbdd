#pragma once

#include <hopsort/topology.hpp>

#include "kernels/common/routing_tables.hpp"

namespace hopsort {

/// The neighbour table, by slot.
LinkTable build_link_table(const Topology& topology);
double link_table_bytes(const Topology& topology);

/// The node in each slot.
Buffer<Node> nodes_by_slot(const Topology& topology);

}  // namespace hopsort
