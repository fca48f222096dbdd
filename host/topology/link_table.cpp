#include "host/topology/link_table.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>

#include "kernels/cpu/parallel.hpp"

namespace hopsort {
namespace {

constexpr std::size_t kGrain = 1 << 16;

// Keeps the rows of different ports out of each other's cache sets.
constexpr std::size_t kRowPadding = std::size_t{5} * kSlotsPerWord;

bool has_uneven_degrees(const Topology& topology) {
  return 2 * topology.total_ports() < std::size_t{topology.nodes()} * topology.ports();
}

void fill_by_node(const Topology& topology, LinkTable& table) {
  table.port_stride = 1;
  table.row_starts.reserve(table.slots + 1);
  table.targets.reserve(topology.total_ports());
  for (Node node = 0; node < table.slots; ++node) {
    table.row_starts.push_back(table.targets.size());
    for (Port port = 0; port < topology.ports_at(node); ++port) {
      table.targets.push_back(topology.neighbour(node, port));
    }
  }
  table.row_starts.push_back(table.targets.size());
}

void fill_by_port(const Topology& topology, LinkTable& table) {
  table.port_stride = plane_words(table.slots) * kSlotsPerWord + kRowPadding;
  table.targets.resize(table.ports * table.port_stride);
  std::vector<std::atomic<Slot>> changed_bits(table.ports);
  std::vector<std::atomic<Slot>> linked_slots(table.ports);
  parallel_for(table.slots, kGrain, [&](std::size_t begin, std::size_t end) {
    for (Port port = 0; port < topology.ports(); ++port) {
      Slot* row = &table.targets[port * table.port_stride];
      topology.slot_neighbours(port, begin, {row + begin, row + end});
      Slot changed = 0;
      Slot linked = 0;
      Slot slot = begin;
      for (const Slot target : std::span(row + begin, row + end)) {
        changed |= target ^ slot;
        linked += target != slot++ ? 1 : 0;
      }
      changed_bits[port] |= changed;
      linked_slots[port] += linked;
    }
  });
  for (Port port = 0; port < topology.ports(); ++port) {
    // Vector code reads whole words of slots.
    Slot* row = &table.targets[port * table.port_stride];
    std::iota(row + table.slots, row + table.port_stride, table.slots);
    table.reach.push_back(std::bit_width(changed_bits[port].load()));
    table.linked.push_back(linked_slots[port]);
  }
}

}  // namespace

LinkTable build_link_table(const Topology& topology) {
  LinkTable table{.slots = topology.nodes(), .ports = topology.ports()};
  has_uneven_degrees(topology) ? fill_by_node(topology, table) : fill_by_port(topology, table);
  return table;
}

double link_table_bytes(const Topology& topology) {
  const double entries = has_uneven_degrees(topology) ? topology.total_ports() + topology.nodes()
                                                      : std::size_t{topology.nodes()} * topology.ports();
  return entries * sizeof(Slot);
}

Buffer<Node> nodes_by_slot(const Topology& topology) {
  Buffer<Node> nodes(topology.nodes());
  parallel_for(nodes.size(), kGrain, [&](std::size_t begin, std::size_t end) {
    topology.slot_nodes(begin, std::span(nodes).subspan(begin, end - begin));
  });
  return nodes;
}

}  // namespace hopsort
