#pragma once

#include <hopsort/plan.hpp>

namespace hopsort {

/// Plan::for_each_link_load as a phase of a job that can be watched and stopped.
template <class Visit>
void visit_link_loads(const Plan& plan, Progress& progress, Visit visit) {
  constexpr Node kNodesAtOnce = 4096;
  progress.begin("listing link loads", plan.topology().nodes());
  Node reported = 0;
  plan.for_each_link_load([&](const LinkLoad& link) {
    if (link.from >= reported + kNodesAtOnce) {
      progress.advance(kNodesAtOnce);
      reported += kNodesAtOnce;
    }
    visit(link);
  });
}

}  // namespace hopsort
