target_sources(hopsort-bench PRIVATE sort_bench.cpp vqsort.cpp)
target_link_libraries(hopsort-bench PRIVATE ${CMAKE_DL_LIBS})

# Thrust's host back ends need only its headers: the CUDA Toolkit's, or else libthrust-dev.
find_path(HOPSORT_THRUST_INCLUDE_DIR thrust/sort.h HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl)
if(HOPSORT_THRUST_INCLUDE_DIR)
  find_package(TBB REQUIRED)
  add_library(hopsort-bench-thrust OBJECT thrust.cpp)
  hopsort_own_target(hopsort-bench-thrust)
  target_include_directories(hopsort-bench-thrust SYSTEM PRIVATE ${HOPSORT_THRUST_INCLUDE_DIR})
  target_compile_definitions(hopsort-bench-thrust PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)
  target_link_libraries(hopsort-bench-thrust PRIVATE TBB::tbb)
  target_link_libraries(hopsort-bench PRIVATE hopsort-bench-thrust)
  set_source_files_properties(sort_bench.cpp TARGET_DIRECTORY hopsort-bench
                              PROPERTIES COMPILE_DEFINITIONS HOPSORT_HAS_THRUST)
else()
  message(STATUS "hopsort: no Thrust headers, so the benchmark leaves that peer out")
endif()
