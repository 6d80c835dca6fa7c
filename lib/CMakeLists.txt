find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_path(EDGEMATCH_BOOST_INCLUDE_DIR boost/multiprecision/cpp_int.hpp REQUIRED)
find_path(EDGEMATCH_CLHPP_INCLUDE_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED)

file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*)
add_custom_command(
  OUTPUT embedded_kernels.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/kernels -DOUTPUT=embedded_kernels.cpp -P
          ${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed_kernels.cmake
  DEPENDS ${kernel_files} cmake/embed_kernels.cmake
  VERBATIM)

edgematch_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX "^(c|python)/")
add_library(edgematch ${sources} embedded_kernels.cpp)
add_library(edgematch::edgematch ALIAS edgematch)
edgematch_set_options(edgematch)
edgematch_precompile(edgematch)
# Under CMAKE_UNITY_BUILD, each folder is compiled as one file, which parses its headers once.
set_target_properties(edgematch PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^[a-z]+" folder ${source})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_compile_features(edgematch PUBLIC cxx_std_20)
target_include_directories(
  edgematch
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/kernels/shared)
target_include_directories(edgematch SYSTEM PRIVATE ${EDGEMATCH_BOOST_INCLUDE_DIR} ${EDGEMATCH_CLHPP_INCLUDE_DIR}
                                                    $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(edgematch PRIVATE OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
# Plans must be the same on every machine, and a fused multiply-add rounds differently.
target_compile_options(edgematch PRIVATE $<IF:$<BOOL:${MSVC}>,/fp:strict,-ffp-contract=off>)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS EDGEMATCH_VERSION="${PROJECT_VERSION}")
# Programs lay out the public structs themselves, so the shared library's name changes with any declaration in the headers.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/edgematch/*.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(declarations "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX REPLACE "//[^\n]*|[ \r\n]" "" text "${text}")
  string(SHA1 declarations "${declarations}${text}")
endforeach()
string(SUBSTRING ${declarations} 0 8 declarations)
# With no export symbol, a static and a shared library can be linked from the same objects, except on Windows.
set_target_properties(
  edgematch PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}-${declarations}
                       POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL "")
if(WIN32 AND BUILD_SHARED_LIBS)
  target_compile_definitions(edgematch PUBLIC EDGEMATCH_DLL PRIVATE EDGEMATCH_BUILDING_DLL)
endif()
# Only the public API is exported, unless the tests must reach the rest.
if(NOT (BUILD_SHARED_LIBS AND EDGEMATCH_BUILD_TESTS))
  set_target_properties(edgematch PROPERTIES CXX_VISIBILITY_PRESET hidden)
endif()

add_subdirectory(c)
