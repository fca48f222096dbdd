cmake_minimum_required(VERSION 3.22)
project(hopsort VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Sorting networks on interconnection networks, with every hop counted")

option(HOPSORT_CUDA "Build the CUDA back end where nvcc is found" ON)
option(HOPSORT_TESTS "Build the tests and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HOPSORT_STRICT "Treat warnings and register spills as errors" $ENV{HOPSORT_STRICT})

include(cmake/Compiler.cmake)
include(cmake/Cuda.cmake)

add_library(hopsort STATIC)
add_library(hopsort::hopsort ALIAS hopsort)
hopsort_own_target(hopsort)
target_compile_features(hopsort PUBLIC cxx_std_20)
target_include_directories(hopsort PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/host/include>)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
target_link_libraries(hopsort PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# Each folder uses only those above it.
add_subdirectory(kernels/cpu)
add_subdirectory(kernels/cuda)
add_subdirectory(host/io)
add_subdirectory(host/topology)
add_subdirectory(host/network)
add_subdirectory(host/plan)
add_subdirectory(host/engine)
add_subdirectory(host/papers)
add_subdirectory(host/report)
add_subdirectory(host/cli)

if(HOPSORT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
