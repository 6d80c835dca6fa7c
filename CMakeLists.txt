cmake_minimum_required(VERSION 3.22)
project(
  edgematch
  VERSION 0.1.0
  DESCRIPTION "Exact, fast search of edge-matching puzzles on OpenCL devices"
  LANGUAGES CXX)

option(EDGEMATCH_BUILD_PROGRAM "Build the edgematch program and the examples" ${PROJECT_IS_TOP_LEVEL})
option(EDGEMATCH_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(EDGEMATCH_INSTALL "Add install rules and packaging" ${PROJECT_IS_TOP_LEVEL})
option(EDGEMATCH_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

include(GNUInstallDirs)

function(edgematch_set_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${EDGEMATCH_WERROR}>:-Werror>)
  # GCC 12 reports overlaps that cannot happen in std::string's operator+ (GCC bug 105329). A precompiled header also
  # loses the pragmas with which libstdc++ silences false reports of overflow there.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15)
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread -Wno-array-bounds)
  endif()
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
endfunction()

# Most of the time that a source file takes to compile goes on these, so each target parses them once.
function(edgematch_precompile target)
  target_precompile_headers(
    ${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <random> <set> <sstream> <stop_token> ${ARGN})
endfunction()

add_subdirectory(lib)
if(EDGEMATCH_BUILD_PROGRAM)
  add_subdirectory(examples)
endif()
if(EDGEMATCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(EDGEMATCH_INSTALL)
  include(lib/cmake/install.cmake)
endif()
