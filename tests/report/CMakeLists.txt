hopsort_add_tests(report
  browser.cpp
  page_test.cpp
  pictures_test.cpp
)
target_compile_definitions(test-report PRIVATE HOPSORT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test-report PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(test-report hopsort-cli)
