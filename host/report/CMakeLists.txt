target_sources(hopsort PRIVATE plan_files.cpp topology_export.cpp)
hopsort_cold_sources(
  compare_report.cpp
  network_report.cpp
  page/page.cpp
  page/player_data.cpp
  page/sort_page.cpp
  picture/curves.cpp
  picture/graphviz.cpp
  picture/layout.cpp
  picture/network_svg.cpp
  picture/topology_svg.cpp
  reproduce_report.cpp
  sort_report.cpp
  topology_report.cpp
  words.cpp
)

# The pages' sources become {name, text} pairs for page.cpp. Editing one configures again.
set(page_files)
foreach(name IN ITEMS bar_chart.js compare.html compare.js drawing.js line_chart.js page.css player.js
                      replay.js sort.html sort.js stage_views.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
  file(READ page/${name} text)
  string(APPEND page_files "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT page_files.inc CONTENT "@page_files@" @ONLY)
set_source_files_properties(page/page.cpp TARGET_DIRECTORY hopsort
                            PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
