set(EDGEMATCH_CATCH2_SOURCE "" CACHE PATH "A folder with the source of Catch2 3, to build in place of an installed one")
if(EDGEMATCH_CATCH2_SOURCE)
  add_subdirectory(${EDGEMATCH_CATCH2_SOURCE} catch2 EXCLUDE_FROM_ALL)
  set_target_properties(Catch2 PROPERTIES UNITY_BUILD OFF)
  set(Catch2_VERSION_MAJOR 3)
else()
  find_package(Catch2 REQUIRED)
endif()
option(EDGEMATCH_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)

function(edgematch_use_internals target)
  target_link_libraries(${target} PUBLIC edgematch::edgematch)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/kernels/shared)
  target_include_directories(${target} SYSTEM PRIVATE ${EDGEMATCH_BOOST_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE EDGEMATCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests spend their time in the library, so optimising them only slows the build.
  if(MINGW)
    # Its linker takes minutes over functions that are not inlined. This level falsely warns of std::stop_source.
    target_compile_options(${target} PRIVATE -Og -Wno-maybe-uninitialized)
  elseif(NOT MSVC)
    target_compile_options(${target} PRIVATE -O0)
  endif()
  edgematch_set_options(${target})
endfunction()

add_library(test_support OBJECT support.cpp)
edgematch_use_internals(test_support)
target_compile_definitions(test_support PUBLIC EDGEMATCH_CATCH_VERSION=${Catch2_VERSION_MAJOR})
if(Catch2_VERSION_MAJOR GREATER_EQUAL 3)
  target_link_libraries(test_support PUBLIC Catch2::Catch2WithMain)
else()
  target_link_libraries(test_support PUBLIC Catch2::Catch2)
  target_sources(test_support PRIVATE catch2_main.cpp)
  set_source_files_properties(catch2_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

add_executable(unit_tests formats_test.cpp json_test.cpp ledger_test.cpp maximize_test.cpp plan_test.cpp property_test.cpp
                          public_test.cpp pass_test.cpp hunt_test.cpp depth_first_test.cpp solver_test.cpp listing_test.cpp
                          silent_skips_test.cpp look_ahead_test.cpp piece_tables_test.cpp board_tables_test.cpp
                          tally_test.cpp sample_test.cpp completion_test.cpp improve_test.cpp c_api_test.cpp
                          merge_test.cpp misreads_test.cpp options_test.cpp merit_test.cpp series_test.cpp
                          guided_orders_test.cpp strategy_test.cpp score_ledger_test.cpp target_forecast_test.cpp
                          states_test.cpp attempts_test.cpp order_search_test.cpp rules_test.cpp guidance_test.cpp
                          random_problems.cpp ruled_problems.cpp best_boards.cpp)
edgematch_use_internals(unit_tests)
edgematch_precompile(unit_tests support.hpp)
target_link_libraries(unit_tests PRIVATE test_support edgematch::edgematch_c)
# The slowest come first, so that they end together when run side by side.
foreach(tag guided solver property rules guidance questions maximize ledger c_api host)
  add_test(NAME ${tag} COMMAND unit_tests [${tag}])
endforeach()

add_executable(complete_batch benchmarks/complete_batch.cpp)
target_link_libraries(complete_batch PRIVATE edgematch::edgematch)
edgematch_set_options(complete_batch)

# The rest need a shell, or replace functions of shared libraries.
if(WIN32)
  return()
endif()

find_package(OpenCL REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
add_executable(fault_tests faults_test.cpp drivers_test.cpp file_systems_test.cpp process_test.cpp faulty_driver.cpp)
add_library(recorded_cards OBJECT recorded_cards.cpp)
add_executable(card_tests cards_test.cpp)
add_executable(dump_kernel dump_kernel.cpp)
foreach(target fault_tests recorded_cards card_tests dump_kernel)
  edgematch_use_internals(${target})
endforeach()
set_target_properties(fault_tests PROPERTIES UNITY_BUILD OFF)
target_link_libraries(fault_tests PRIVATE test_support OpenCL::OpenCL ${CMAKE_DL_LIBS})
target_link_libraries(recorded_cards PUBLIC OpenCL::OpenCL nlohmann_json::nlohmann_json)
target_link_libraries(card_tests PRIVATE test_support recorded_cards)
target_link_libraries(dump_kernel PRIVATE recorded_cards)
foreach(tag faults soak process)
  add_test(NAME ${tag} COMMAND fault_tests [${tag}])
endforeach()
add_test(NAME cards COMMAND card_tests)

set(scripts layers public)
set(system_tests soak)
if(EDGEMATCH_BUILD_PROGRAM)
  set(system_scripts crashes rusticl oclgrind offline_compile campaign workers slurm loaders java packages python_sdist windows)
  list(APPEND scripts program options questions_program layouts misreads file_safety partial_results best_score hunt heuristics examples python data devices slurm_options ${system_scripts})
  list(APPEND system_tests ${system_scripts})
endif()
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/scripts/${script}.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(${script} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
# A test that hangs then fails by its name, before CI is cut off.
get_directory_property(all_tests TESTS)
set_tests_properties(${all_tests} PROPERTIES TIMEOUT 1800)
# These are slow or need further tools, so tests/run.sh leaves them out unless it is given --all.
set_tests_properties(${system_tests} PROPERTIES LABELS system)
# These wait for timers and daemons, so no other test may slow them down.
foreach(test crashes campaign slurm partial_results)
  if(TEST ${test})
    set_tests_properties(${test} PROPERTIES RUN_SERIAL ON)
  endif()
endforeach()

if(EDGEMATCH_FUZZ)
  foreach(parser puzzle board notation stored)
    add_executable(fuzz_${parser} fuzz/entry.cpp fuzz/${parser}.cpp)
    edgematch_use_internals(fuzz_${parser})
    target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
