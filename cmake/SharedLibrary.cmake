# hopsort::hopsort: the same objects as a shared library. It holds the CUDA run time and knows its other
# dependencies, so that a project which links it needs neither their headers nor the CUDA language.
add_library(hopsort-shared SHARED $<TARGET_OBJECTS:hopsort>)
add_library(hopsort::hopsort ALIAS hopsort-shared)
set_target_properties(hopsort-shared PROPERTIES
  OUTPUT_NAME hopsort
  EXPORT_NAME hopsort
  LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(hopsort-shared PRIVATE hopsort)
target_link_options(hopsort-shared PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic-functions)

target_compile_features(hopsort-shared INTERFACE cxx_std_20)
target_include_directories(hopsort-shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/host/include>)
if(NOT HOPSORT_HAS_CUDA)
  target_compile_definitions(hopsort-shared INTERFACE HOPSORT_CPU_ONLY)
endif()
