# A user's C project. scripts/packages.sh adds manual_example.c.
cmake_minimum_required(VERSION 3.22)
project(c_consumer LANGUAGES C)

find_package(edgematch 0.1 REQUIRED COMPONENTS c)
add_executable(manual_example manual_example.c)
target_link_libraries(manual_example PRIVATE edgematch::edgematch_c)
