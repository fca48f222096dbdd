#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hopsort/topology.hpp>

namespace hopsort {

inline constexpr int kMaxAddressBits = 30;

/// One bit of each of 64 messages.
using MessageBits = std::uint64_t;

enum class LockstepStyle {
  shortest,      // for any messages; they meet on links, so it needs combining
  never_meeting  // only where all messages flip the same address bits; takes detours
};

/// Routes in which all messages go through one fixed list of ports, each taking a port or waiting.
/// Every such port permutes the nodes, so no node sends or receives twice in a step.
class LockstepRouter {
 public:
  virtual ~LockstepRouter() = default;

  virtual std::vector<Port> lockstep_ports(LockstepStyle style) const = 0;
  /// Routes 64 messages at once: from[b] and to[b] hold bit b of their ends. Writes one word for each
  /// lockstep port, marking who takes it, and returns the end of what it wrote.
  virtual MessageBits* choose_ports(LockstepStyle style, const MessageBits* from, const MessageBits* to,
                                    MessageBits* takers) const = 0;
};

/// What a topology on all n-bit addresses offers to the planner.
class CubeLinks {
 public:
  virtual ~CubeLinks() = default;

  /// Ports that lead every node to the one whose address differs in `bit`, each permuting the nodes.
  virtual std::optional<std::vector<Port>> dimension_route(int bit) const = 0;
  virtual const LockstepRouter* lockstep_router() const { return nullptr; }
  /// Ports that rearrange or invert address bits, for a migrating schedule to use in a bitonic phase.
  virtual std::vector<Port> move_ports(int /*phase*/) const { return {}; }
  /// The spec of the network that each aligned block of 2^bits nodes forms, if routes stay inside it.
  virtual std::optional<std::string> partition_spec(int /*bits*/) const { return std::nullopt; }
};

}  // namespace hopsort
