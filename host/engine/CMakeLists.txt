target_sources(hopsort PRIVATE
  axis_sort.cpp
  random_keys.cpp
  routed_engine.cpp
  simulate.cpp
  sort_check.cpp
)
