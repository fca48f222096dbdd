#pragma once

#include <hopsort/network.hpp>
#include <hopsort/topology.hpp>

#include "python/native/bindings.hpp"

namespace hopsort::python {

// Python owns these, not what they point to, so a job can drop its copy of a pointer without the GIL.
struct TopologyHandle {
  TopologyPtr topology;
};

struct NetworkHandle {
  NetworkPtr network;
};

template <class Report>
nb::tuple json_and_text(const Report& report) {
  return nb::make_tuple(to_str(to_json(report)), to_str(to_text(report)));
}

}  // namespace hopsort::python
