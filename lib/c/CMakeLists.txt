edgematch_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(edgematch_c SHARED ${sources})
add_library(edgematch::edgematch_c ALIAS edgematch_c)
edgematch_set_options(edgematch_c)
target_include_directories(edgematch_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# An installed copy does not name the C++ target, so that a C project need not find OpenCL.
target_link_libraries(edgematch_c PRIVATE $<BUILD_INTERFACE:edgematch::edgematch>)
# Its ABI only grows, so SOVERSION stays. A parent project builds it only if it links or installs it.
set_target_properties(
  edgematch_c PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 DEFINE_SYMBOL EDGEMATCH_BUILDING_C_DLL UNITY_BUILD ON
                         CXX_VISIBILITY_PRESET hidden EXCLUDE_FROM_ALL $<NOT:$<OR:$<BOOL:${PROJECT_IS_TOP_LEVEL}>,$<BOOL:${EDGEMATCH_INSTALL}>>>)
if(NOT WIN32 AND NOT APPLE)
  target_link_options(edgematch_c PRIVATE LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(BUILD_SHARED_LIBS)
  set_target_properties(edgematch_c PROPERTIES INSTALL_RPATH ${edgematch_own_folder})
endif()
