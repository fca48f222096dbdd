hopsort_add_tests(papers claims_test.cpp)
