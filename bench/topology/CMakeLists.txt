target_sources(hopsort-bench PRIVATE distances_bench.cpp graphs.cpp routes_bench.cpp)

# An optional peer: Debian's libigraph-dev.
find_path(IGRAPH_INCLUDE_DIR igraph.h PATH_SUFFIXES igraph)
find_library(IGRAPH_LIBRARY igraph)
if(IGRAPH_INCLUDE_DIR AND IGRAPH_LIBRARY)
  set_source_files_properties(distances_bench.cpp TARGET_DIRECTORY hopsort-bench
                              PROPERTIES COMPILE_DEFINITIONS HOPSORT_HAS_IGRAPH)
  target_include_directories(hopsort-bench SYSTEM PRIVATE ${IGRAPH_INCLUDE_DIR})
  target_link_libraries(hopsort-bench PRIVATE ${IGRAPH_LIBRARY})
endif()
