hopsort_add_tests(network
  generators_test.cpp
  verify_test.cpp
)
