hopsort_add_tests(engine axis_sort_test.cpp simulate_test.cpp)
target_link_libraries(test-engine PRIVATE hopsort-simd-targets)
