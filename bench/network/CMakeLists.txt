target_sources(hopsort-bench PRIVATE verify_bench.cpp)
target_include_directories(hopsort-bench SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
