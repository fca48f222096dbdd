target_sources(hopsort-bench PRIVATE simulate_bench.cpp)

# Optional: the same sort in SimGrid (Debian's libsimgrid-dev), for scripts/bench.
find_library(SIMGRID_LIBRARY simgrid)
find_path(SIMGRID_INCLUDE_DIR simgrid/s4u.hpp)
if(SIMGRID_LIBRARY AND SIMGRID_INCLUDE_DIR)
  add_executable(simgrid-bitonic simgrid_bitonic.cpp)
  hopsort_own_target(simgrid-bitonic)
  target_include_directories(simgrid-bitonic SYSTEM PRIVATE ${SIMGRID_INCLUDE_DIR})
  target_link_libraries(simgrid-bitonic PRIVATE ${SIMGRID_LIBRARY})
  add_dependencies(hopsort-bench simgrid-bitonic)
endif()
