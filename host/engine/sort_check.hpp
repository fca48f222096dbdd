#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <hopsort/keys.hpp>

// Segment i of the keys is the range [offsets[i], offsets[i + 1]).
namespace hopsort {

/// A 64-bit hash of which keys are in which segment, whatever their order.
std::uint64_t fingerprint(const Keys& keys, std::span<const std::size_t> offsets);

bool segments_ascend(const Keys& keys, std::span<const std::size_t> offsets);

}  // namespace hopsort
