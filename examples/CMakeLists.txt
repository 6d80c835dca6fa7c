find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(edgematch_program ${sources})
set_target_properties(edgematch_program PROPERTIES OUTPUT_NAME edgematch)
target_link_libraries(edgematch_program PRIVATE edgematch::edgematch CLI11::CLI11 nlohmann_json::nlohmann_json
                                                Threads::Threads)
target_include_directories(edgematch_program PRIVATE cli)
edgematch_set_warnings(edgematch_program)
edgematch_precompile(edgematch_program <iostream> <nlohmann/json.hpp>)

foreach(example count_solutions list_blocks finish_rows best_board)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE edgematch::edgematch)
  edgematch_set_warnings(${example})
endforeach()
