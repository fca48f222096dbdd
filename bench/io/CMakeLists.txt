target_sources(hopsort-bench PRIVATE key_file_bench.cpp)
