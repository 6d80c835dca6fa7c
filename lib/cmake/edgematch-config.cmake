include(${CMAKE_CURRENT_LIST_DIR}/edgematch-c-targets.cmake)
# The C library is shared, so its users need none of the dependencies.
if(edgematch_FIND_COMPONENTS STREQUAL "c")
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/edgematch-targets.cmake)
