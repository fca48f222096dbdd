include(${CMAKE_CURRENT_LIST_DIR}/hopsort-targets.cmake)
