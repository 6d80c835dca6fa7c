# How every target finds its sources and is compiled.

# How an installed file names its own folder, to find a shared library.
if(APPLE)
  set(edgematch_own_folder @loader_path)
else()
  set(edgematch_own_folder $ORIGIN)
endif()

# Leaves out the folders that are for the other operating system.
function(edgematch_find_sources variable folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/posix/")
  else()
    list(FILTER sources EXCLUDE REGEX "/windows/")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

function(edgematch_set_options target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0 UNITY_BUILD_CODE_BEFORE_INCLUDE
                                             "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX=1 WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MSVC)
    # Left out: narrowing conversions, which the other compilers' levels allow, and standard types in a DLL's classes.
    target_compile_options(${target} PRIVATE /W3 /wd4244 /wd4267 /wd4251 /wd4275 /utf-8 /bigobj
                                             $<$<BOOL:${EDGEMATCH_WERROR}>:/WX>)
    return()
  endif()
  set(options -Wall -Wextra -Wpedantic $<$<BOOL:${EDGEMATCH_WERROR}>:-Werror>)
  if(MINGW)
    list(APPEND options -Wa,-mbig-obj)
  endif()
  # GCC 12 reports overlaps that cannot happen in std::string's operator+ (GCC bug 105329). A precompiled header also
  # loses the pragmas with which libstdc++ silences false reports of overflow there.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15)
    list(APPEND options -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread -Wno-array-bounds)
  endif()
  # Later ones take the contents of an empty std::optional for uninitialised (GCC bug 80635).
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    list(APPEND options -Wno-maybe-uninitialized)
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:${options}>")
endfunction()

# Most of the time that a source file takes to compile goes on these, so each target parses them once.
function(edgematch_precompile target)
  target_precompile_headers(
    ${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <random> <set> <sstream> <stop_token> ${ARGN})
endfunction()
