#include "host/topology/dual_net_cube.hpp"

#include <array>
#include <bit>

namespace hopsort {
namespace {

MessageBits select(MessageBits condition, MessageBits then, MessageBits otherwise) {
  return (condition & then) | (~condition & otherwise);
}

/// From the lowest bit up, an address is the member, the cluster and the side.
class DualNetCube final : public CubeLinks, LockstepRouter {
 public:
  explicit DualNetCube(const Topology& inner)
      : inner_(*inner.cube_links()),
        inner_router_(inner_.lockstep_router()),
        field_bits_(std::countr_zero(inner.nodes())),
        cross_(inner.ports()) {}

  std::optional<std::vector<Port>> dimension_route(int bit) const override {
    if (bit == 2 * field_bits_) return std::nullopt;
    auto ports = inner_.dimension_route(bit % field_bits_);
    if (ports && bit >= field_bits_) {
      ports->insert(ports->begin(), cross_);
      ports->push_back(cross_);
    }
    return ports;
  }

  const LockstepRouter* lockstep_router() const override { return inner_router_ != nullptr ? this : nullptr; }

  std::vector<Port> move_ports(int phase) const override {
    if (inner_router_ == nullptr) return {};
    std::vector<Port> ports = inner_.move_ports(phase);
    ports.push_back(cross_);
    return ports;
  }

 private:
  using Field = std::array<MessageBits, kMaxAddressBits / 2>;

  std::vector<Port> lockstep_ports(LockstepStyle style) const override {
    const std::vector<Port> inside = inner_router_->lockstep_ports(style);
    const bool shortest = style == LockstepStyle::shortest;
    std::vector<Port> ports;
    for (int round = 0; round < (shortest ? 2 : 3); ++round) {
      if (shortest) ports.push_back(cross_);
      ports.append_range(inside);
      if (!shortest) ports.push_back(cross_);
    }
    return ports;
  }

  MessageBits* choose_ports(LockstepStyle style, const MessageBits* from, const MessageBits* to,
                            MessageBits* takers) const override {
    const MessageBits* member = from;
    const MessageBits* cluster = member + field_bits_;
    const MessageBits* to_member = to;
    const MessageBits* to_cluster = to_member + field_bits_;
    const MessageBits changes_side = cluster[field_bits_] ^ to_cluster[field_bits_];
    MessageBits leaves = changes_side;
    for (int b = 0; b < field_bits_; ++b) leaves |= cluster[b] ^ to_cluster[b];
    const MessageBits there_and_back = leaves & ~changes_side;

    // A leg inside the current cluster, between the members that the two functions give bit by bit.
    const auto inside = [&](auto start_bit, auto end_bit) {
      Field start;
      Field end;
      for (int b = 0; b < field_bits_; ++b) {
        start[b] = start_bit(b);
        end[b] = end_bit(b);
      }
      takers = inner_router_->choose_ports(style, start.data(), end.data(), takers);
    };

    if (style == LockstepStyle::shortest) {
      *takers++ = there_and_back;
      inside([&](int b) { return select(there_and_back, cluster[b], member[b]); },
             [&](int b) { return select(leaves, to_cluster[b], to_member[b]); });
      *takers++ = leaves;
      inside([&](int b) { return select(leaves, select(changes_side, cluster[b], member[b]), to_member[b]); },
             [&](int b) { return to_member[b]; });
      return takers;
    }
    // Three xors swap two fields. In each leg all messages of a cluster flip the same bits, so none meet.
    inside([&](int b) { return member[b]; },
           [&](int b) { return select(changes_side, cluster[b] ^ member[b], to_member[b]); });
    *takers++ = leaves;
    inside([&](int b) { return cluster[b]; },
           [&](int b) { return select(changes_side, to_member[b], to_cluster[b]); });
    *takers++ = leaves;
    inside([&](int b) { return select(changes_side, cluster[b] ^ member[b], to_cluster[b]); },
           [&](int b) { return to_cluster[b]; });
    *takers++ = changes_side;
    return takers;
  }

  const CubeLinks& inner_;
  const LockstepRouter* inner_router_;
  int field_bits_;
  Port cross_;
};

}  // namespace

std::unique_ptr<CubeLinks> make_dual_net_cube_links(const Topology& inner) {
  if (inner.cube_links() == nullptr) return nullptr;
  return std::make_unique<DualNetCube>(inner);
}

}  // namespace hopsort
