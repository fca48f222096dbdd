hopsort_add_tests(topology families_test.cpp metrics_test.cpp routes_test.cpp)
