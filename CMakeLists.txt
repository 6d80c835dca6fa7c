cmake_minimum_required(VERSION 3.22)
project(
  edgematch
  VERSION 0.2.0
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
include(lib/cmake/targets.cmake)

add_subdirectory(lib)
if(EDGEMATCH_BUILD_PROGRAM)
  add_subdirectory(examples)
endif()
if(EDGEMATCH_BUILD_TESTS AND WIN32 AND BUILD_SHARED_LIBS)
  message(STATUS "The tests are left out: they need more than a DLL exports")
elseif(EDGEMATCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(EDGEMATCH_INSTALL)
  include(lib/cmake/install.cmake)
endif()
