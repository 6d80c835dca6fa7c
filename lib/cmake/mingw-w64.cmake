# A toolchain file that builds for 64-bit Windows on Debian or Ubuntu. docs/drivers.md has the commands.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(triple x86_64-w64-mingw32)
# The other flavour has no std::thread.
set(CMAKE_C_COMPILER ${triple}-gcc-posix)
set(CMAKE_CXX_COMPILER ${triple}-g++-posix)
set(CMAKE_RC_COMPILER ${triple}-windres)
# The program and the C library then need no DLL but Windows' own and the driver's.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
if(NOT BUILD_SHARED_LIBS)
  set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
endif()

set(prefix ${CMAKE_BINARY_DIR}/dependencies)
set(CMAKE_FIND_ROOT_PATH ${prefix})
set(CMAKE_PREFIX_PATH ${prefix})
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
get_property(is_compiler_test GLOBAL PROPERTY IN_TRY_COMPILE)
# Catch2 2 is only a header. Version 3 is a library, and the host's is for Linux, so the tests then need its source.
if(NOT EXISTS /usr/include/catch2/catch.hpp AND NOT EDGEMATCH_CATCH2_SOURCE)
  set(EDGEMATCH_BUILD_TESTS OFF CACHE BOOL "Build the tests")
endif()
if(is_compiler_test OR EXISTS ${prefix}/lib/libOpenCL.a)
  return()
endif()

# The dependencies are all headers, so the host's serve. They are linked one by one, since the rest of
# /usr/include is for Linux.
file(MAKE_DIRECTORY ${prefix}/include)
foreach(folder CL CLI boost nlohmann)
  file(CREATE_LINK /usr/include/${folder} ${prefix}/include/${folder} SYMBOLIC)
endforeach()
foreach(package CLI11 nlohmann_json)
  file(GLOB folder /usr/lib/cmake/${package} /usr/share/cmake/${package})
  file(COPY ${folder} DESTINATION ${prefix}/lib/cmake)
endforeach()
# Catch2's own package also names a Linux library.
if(EXISTS /usr/include/catch2/catch.hpp)
  file(CREATE_LINK /usr/include/catch2 ${prefix}/include/catch2 SYMBOLIC)
  file(WRITE ${prefix}/lib/cmake/Catch2/Catch2Config.cmake "add_library(Catch2::Catch2 INTERFACE IMPORTED)
target_include_directories(Catch2::Catch2 INTERFACE \"${prefix}/include\")\n")
endif()

# Every driver installs the loader, OpenCL.dll. Linking needs only the names of its functions.
file(STRINGS /usr/include/CL/cl.h functions REGEX "^cl[A-Za-z0-9]+\\(")
string(REGEX MATCHALL "(^|;)cl[A-Za-z0-9]+" functions "${functions}")
list(JOIN functions "\n" functions)
file(WRITE ${prefix}/OpenCL.def "LIBRARY OpenCL.dll\nEXPORTS\n${functions}\n")
execute_process(COMMAND ${triple}-dlltool -d OpenCL.def -l lib/libOpenCL.a WORKING_DIRECTORY ${prefix}
                COMMAND_ERROR_IS_FATAL ANY)
