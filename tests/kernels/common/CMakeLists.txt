hopsort_add_tests(common key_order_test.cpp passes_test.cpp)
