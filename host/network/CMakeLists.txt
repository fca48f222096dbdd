find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)
target_include_directories(hopsort SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
target_link_libraries(hopsort PRIVATE ${CADICAL_LIBRARY})

target_sources(hopsort PRIVATE
  bose_nelson.cpp
  circuit.cpp
  formulas.cpp
  listed_network.cpp
  network.cpp
  trials.cpp
  verify.cpp
)
