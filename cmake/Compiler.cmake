if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "hopsort needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "Set CXX to a newer one and configure again with --fresh.")
endif()

# nvcc stops at C++20, so the .cu files, and the public and kernel headers that they include, do too.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# A parent project without a build type keeps its own flags, and still gets fast kernels.
add_compile_options("$<$<CONFIG:>:-O3;-DNDEBUG>")

# Gives one of our targets the internal headers and the project's warnings.
function(hopsort_own_target target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/host/include)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers>")
  if(HOPSORT_STRICT)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:-Werror>" "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>")
  endif()
endfunction()

# Adds sources to the library that have no hot loop. They compile in half the time at -O1.
function(hopsort_cold_sources)
  target_sources(hopsort PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY hopsort PROPERTIES COMPILE_OPTIONS -O1)
endfunction()

# Instruments a library with HOPSORT_SANITIZE, and links the run time into whatever uses it.
function(hopsort_sanitize target)
  if(HOPSORT_SANITIZE)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:-O1;-g1;-fsanitize=${HOPSORT_SANITIZE};-fno-sanitize-recover=all>")
    target_link_options(${target} PUBLIC -fsanitize=${HOPSORT_SANITIZE})
  endif()
endfunction()
