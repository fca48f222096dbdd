find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

add_executable(hopsort-cli
  compare_command.cpp
  main.cpp
  network_command.cpp
  outputs.cpp
  plan_options.cpp
  reproduce_command.cpp
  sort_command.cpp
  terminal.cpp
  topology_command.cpp
)
hopsort_own_target(hopsort-cli)
set_target_properties(hopsort-cli PROPERTIES OUTPUT_NAME hopsort)
target_compile_definitions(hopsort-cli PRIVATE HOPSORT_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to optimise, and nothing here is hot.
target_compile_options(hopsort-cli PRIVATE -O1)
target_link_libraries(hopsort-cli PRIVATE hopsort CLI11::CLI11 fmt::fmt Threads::Threads)
