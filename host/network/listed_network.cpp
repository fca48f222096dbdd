#include "host/network/listed_network.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "kernels/cpu/memory.hpp"

namespace hopsort {

ListedNetwork::ListedNetwork(std::string name, Wire wires, std::vector<Comparator> sequence,
                             std::vector<std::string> notes)
    : Network(std::move(name), wires, std::move(notes)), sequence_(std::move(sequence)) {
  require_memory(
      static_cast<double>(sequence_.size() * (2 * sizeof(End) + sizeof(Wire)) + wires * sizeof(Wire)),
      "the network " + this->name());
  build_layers();
  find_alike_layers();
}

void ListedNetwork::build_layers() {
  std::vector<std::uint32_t> free_from(wires(), 0);
  std::vector<std::uint32_t> layer_of;
  layer_of.reserve(sequence_.size());
  for (const auto [smaller, larger] : sequence_) {
    const std::uint32_t layer = std::max(free_from[smaller], free_from[larger]);
    free_from[smaller] = free_from[larger] = layer + 1;
    layer_of.push_back(layer);
    if (layer == layer_starts_.size()) layer_starts_.push_back(0);
    layer_starts_[layer] += 2;
  }
  layer_starts_.push_back(0);
  // Each entry is now its layer's end, and filling moves it back to the start.
  std::partial_sum(layer_starts_.begin(), layer_starts_.end(), layer_starts_.begin());
  ends_.resize(2 * sequence_.size());
  for (std::size_t i = sequence_.size(); i-- > 0;) {
    const auto [smaller, larger] = sequence_[i];
    ends_[--layer_starts_[layer_of[i]]] = {larger, smaller, 1};
    ends_[--layer_starts_[layer_of[i]]] = {smaller, larger, 0};
  }
  for (std::size_t layer = 0; layer + 1 < layer_starts_.size(); ++layer) {
    std::ranges::sort(ends_.begin() + layer_starts_[layer], ends_.begin() + layer_starts_[layer + 1], {},
                      &End::wire);
  }
}

void ListedNetwork::find_alike_layers() {
  static_assert(std::has_unique_object_representations_v<End>);
  std::unordered_map<std::string_view, std::uint32_t> first_with;
  for (std::uint32_t layer = 0; layer + 1 < layer_starts_.size(); ++layer) {
    const std::string_view bytes(reinterpret_cast<const char*>(ends(layer).data()), ends(layer).size_bytes());
    first_alike_.push_back(first_with.try_emplace(bytes, layer).first->second);
  }
}

void ListedNetwork::meetings(std::size_t layer, Wire first, std::span<Meeting> out) const {
  Wire wire = first;
  for (Meeting& meeting : out) meeting = {wire++, false};
  const std::span<const End> all = ends(layer);
  for (auto end = std::ranges::lower_bound(all, first, {}, &End::wire); end != all.end() && end->wire < wire;
       ++end) {
    out[end->wire - first] = {end->partner, end->keeps_larger != 0};
  }
}

}  // namespace hopsort
