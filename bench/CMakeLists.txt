find_package(benchmark REQUIRED)

# Each source file registers its own benchmarks. The folders mirror the library's.
add_executable(hopsort-bench support/main.cpp support/keys.cpp)
hopsort_own_target(hopsort-bench)
target_link_libraries(hopsort-bench PRIVATE hopsort fmt::fmt benchmark::benchmark)

add_subdirectory(kernels/cpu)
add_subdirectory(kernels/cuda)
add_subdirectory(io)
add_subdirectory(topology)
add_subdirectory(network)
add_subdirectory(engine)
