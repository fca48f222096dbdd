#pragma once

#include <memory>

#include "host/topology/cube_links.hpp"

namespace hopsort {

/// The cube links of one dual-net level over `inner`, which must outlive them; null if `inner` has none.
std::unique_ptr<CubeLinks> make_dual_net_cube_links(const Topology& inner);

}  // namespace hopsort
