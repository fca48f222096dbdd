target_sources(hopsort PRIVATE
  bitonic_schedule.cpp
  greedy_timetable.cpp
  layer_schedule.cpp
  limits.cpp
  link_loads.cpp
  lockstep_timetable.cpp
  migration.cpp
  pattern_cost.cpp
  placement.cpp
  placement_search.cpp
  plan.cpp
  planes.cpp
  replay.cpp
  request.cpp
  route_pool.cpp
  routing.cpp
)
