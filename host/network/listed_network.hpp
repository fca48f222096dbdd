#pragma once

#include <hopsort/network.hpp>

namespace hopsort {

/// Any sequence of comparators, each in the earliest layer that it can take.
class ListedNetwork : public Network {
 public:
  /// Every comparator must join two different wires below `wires`.
  ListedNetwork(std::string name, Wire wires, std::vector<Comparator> sequence,
                std::vector<std::string> notes = {});

  std::size_t depth() const override { return first_alike_.size(); }
  std::uint64_t comparator_count() const override { return sequence_.size(); }
  void meetings(std::size_t layer, Wire first, std::span<Meeting> out) const override;
  std::size_t first_alike(std::size_t layer) const override { return first_alike_[layer]; }
  std::vector<Comparator> sequence() const override { return sequence_; }

 private:
  /// One end of a comparator.
  struct End {
    Wire wire;
    Wire partner : 31;
    Wire keeps_larger : 1;
  };

  void build_layers();
  void find_alike_layers();
  std::span<const End> ends(std::size_t layer) const {
    return {ends_.data() + layer_starts_[layer], ends_.data() + layer_starts_[layer + 1]};
  }

  std::vector<Comparator> sequence_;
  std::vector<End> ends_;  // by layer, then by wire
  std::vector<std::uint32_t> layer_starts_;
  std::vector<std::uint32_t> first_alike_;
};

}  // namespace hopsort
