// Bitonic sort on a hypercube of SimGrid hosts, one key each. Usage: simgrid-bitonic DIMENSIONS
#include <algorithm>
#include <iostream>
#include <simgrid/s4u.hpp>
#include <string>
#include <vector>

#include "kernels/common/bitonic.hpp"
#include "kernels/common/random.hpp"

namespace {

namespace s4u = simgrid::s4u;

std::vector<s4u::Host*> make_hypercube(int dimensions) {
  std::vector<s4u::Host*> hosts(std::size_t{1} << dimensions);
  const auto make_host = [&](s4u::NetZone* zone, const std::vector<unsigned long>& /*place*/,
                             unsigned long id) {
    hosts[id] = zone->create_host(std::to_string(id), 1e9)->seal();
    return std::pair(hosts[id]->get_netpoint(), static_cast<simgrid::kernel::routing::NetPoint*>(nullptr));
  };
  // A torus whose sides are all 2 is a hypercube.
  s4u::create_torus_zone("cube", nullptr, std::vector<unsigned long>(dimensions, 2),
                         s4u::ClusterCallbacks(make_host), 1e9, 1e-6, s4u::Link::SharingPolicy::SPLITDUPLEX)
      ->seal();
  return hosts;
}

void run_wire(std::size_t wire, int dimensions, std::int32_t& key) {
  const auto mailbox = [](std::size_t owner, int dimension) {
    return s4u::Mailbox::by_name(std::to_string(owner) + "/" + std::to_string(dimension));
  };
  for (int phase = 0; phase < dimensions; ++phase) {
    for (int dimension = phase; dimension >= 0; --dimension) {
      const auto sending = mailbox(wire ^ std::size_t{1} << dimension, dimension)
                               ->put_async(new std::int32_t(key), sizeof key);
      const std::int32_t other = *mailbox(wire, dimension)->get_unique<std::int32_t>();
      sending->wait();
      key = hopsort::keeps_larger(wire, phase, dimension) ? std::max(key, other) : std::min(key, other);
    }
  }
}

int run(int argc, char** argv) {
  const s4u::Engine engine(&argc, argv);
  s4u::Engine::set_config("contexts/stack-size:32");
  const int dimensions = argc == 2 ? std::stoi(argv[1]) : 0;
  if (dimensions < 1 || dimensions > 20) throw std::invalid_argument("give the dimensions, from 1 to 20");
  const std::vector<s4u::Host*> hosts = make_hypercube(dimensions);
  std::vector<std::int32_t> keys(hosts.size());
  for (std::size_t wire = 0; wire < keys.size(); ++wire) {
    keys[wire] = static_cast<std::int32_t>(hopsort::RandomStream(1).at(wire));
    s4u::Actor::create("wire", hosts[wire], [&, wire] { run_wire(wire, dimensions, keys[wire]); });
  }
  std::vector<std::int32_t> expected = keys;
  std::ranges::sort(expected);
  engine.run();
  return keys == expected ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "simgrid-bitonic: " << error.what() << '\n';
    return 2;
  }
}
