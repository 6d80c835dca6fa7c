# The package's extension module. pip runs this; the library's own build knows nothing of Python.
cmake_minimum_required(VERSION 3.22)
project(edgematch_python LANGUAGES CXX)

option(EDGEMATCH_USE_INSTALLED "Link the library that find_package finds, and do not build it again" OFF)
set(CMAKE_UNITY_BUILD ON)
# An sdist has its own copy of the library's source.
set(checkout ${PROJECT_SOURCE_DIR}/library)
if(NOT EXISTS ${checkout})
  set(checkout ${PROJECT_SOURCE_DIR}/../..)
endif()
include(${checkout}/lib/cmake/targets.cmake)
if(EDGEMATCH_USE_INSTALLED)
  find_package(edgematch REQUIRED)
else()
  add_subdirectory(${checkout} edgematch-library)
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)
edgematch_find_sources(sources binding)
pybind11_add_module(_core NO_EXTRAS OPT_SIZE ${sources})
edgematch_set_options(_core)
target_link_libraries(_core PRIVATE edgematch::edgematch)
target_include_directories(_core PRIVATE ${checkout}/lib)
if(NOT WIN32 AND NOT APPLE)
  # The library's symbols stay private, so that another copy of it in the process cannot clash.
  target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL $<$<CONFIG:Release>:-s>)
endif()

install(TARGETS _core DESTINATION edgematch)
install(FILES ${checkout}/LICENSE DESTINATION edgematch)
