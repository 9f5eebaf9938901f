# Built for both targets; determinism/targets_agree.test.ts compares what they print.
add_executable(scripted_run determinism/scripted_run.cpp)
target_link_libraries(scripted_run PRIVATE dw_scripting)
dw_precompile(scripted_run ${usual_level})

if(EMSCRIPTEN)
  target_link_options(scripted_run PRIVATE -sENVIRONMENT=node)
  set_target_properties(scripted_run PROPERTIES SUFFIX .cjs)
  return()
endif()

find_package(GTest REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

# Fixtures that several folders share, included as "support/name.h".
add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})

add_library(simulated_site STATIC support/simulated_site.cpp support/simulated_endpoints.cpp support/simulated_ledger.cpp)
dw_precompile(simulated_site ${usual_level})
target_link_libraries(simulated_site PUBLIC test_support dw_room dw_client)

add_library(real_program STATIC support/real_program.cpp support/real_services.cpp)
set_source_files_properties(support/real_services.cpp PROPERTIES COMPILE_DEFINITIONS DW_TOOLS="${DW_ENVIRONMENT}")
dw_precompile(real_program ${usual_level})
target_link_libraries(real_program PUBLIC test_support dw_cli)
add_dependencies(real_program darkwind)

# dw_tests(FOLDER library...) builds FOLDER/*.cpp into build/bin/FOLDER_tests.
function(dw_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  # Test bodies compile several times faster unoptimized; the code under test stays optimized.
  dw_precompile(${folder}_tests -O0 -DDW_TESTS)
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} test_support GTest::gmock_main)
endfunction()

dw_tests(core dw_core)
dw_tests(physics dw_physics Jolt)
dw_tests(content dw_content)
dw_tests(simulation dw_simulation)
dw_tests(protocol dw_protocol)
dw_tests(room simulated_site dw_props)
dw_tests(scripting simulated_site dw_import)
dw_tests(presentation simulated_site dw_import)
dw_tests(characters simulated_site dw_import dw_props)
dw_tests(client simulated_site)
dw_tests(voice simulated_site dw_import ${opus_library} ${sndfile_library})
dw_tests(editor dw_editor)
dw_tests(import dw_import dw_cli ${avif_library} draco::draco meshoptimizer::meshoptimizer)
dw_tests(storage real_program)
dw_tests(merge dw_merge)
dw_tests(worldfile dw_worldfile)
dw_tests(authoring dw_authoring)
add_dependencies(authoring_tests darkwind)
dw_tests(hosting dw_hosting)
dw_tests(games simulated_site dw_import dw_storage dw_props)
dw_tests(server real_program ${SECCOMP})

# Optimized, unlike other tests, since it runs for as many seeds as it is given.
file(GLOB simulator_sources CONFIGURE_DEPENDS simulator/*.cpp)
add_executable(simulator_tests ${simulator_sources})
dw_precompile(simulator_tests ${usual_level} -DDW_TESTS)
target_link_libraries(simulator_tests PRIVATE simulated_site dw_storage GTest::gmock_main)

add_library(fuzz_targets STATIC fuzz/specimens.cpp fuzz/targets.cpp)
dw_precompile(fuzz_targets -O0)
target_link_libraries(fuzz_targets PUBLIC simulated_site dw_cli)
add_executable(fuzz_tests fuzz/replay_test.cpp)
dw_precompile(fuzz_tests -O0 -DDW_TESTS)
target_link_libraries(fuzz_tests PRIVATE fuzz_targets GTest::gmock_main)

# Compiled in every build, so that it is linted, and linked only where libFuzzer is.
add_library(fuzzer_entry OBJECT fuzz/fuzzer.cpp)
dw_precompile(fuzzer_entry -O0)
target_link_libraries(fuzzer_entry PUBLIC fuzz_targets)
if(DW_SANITIZERS MATCHES fuzzer)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry -fsanitize=fuzzer)
endif()

add_library(faults MODULE server/faults/faults.cpp)
target_compile_definitions(server_tests PRIVATE DARKWIND_FAULTS_LIBRARY="$<TARGET_FILE:faults>")
add_dependencies(server_tests faults)

add_executable(world_verdicts scripts/world_verdicts.cpp)
target_link_libraries(world_verdicts PRIVATE dw_authoring)
dw_precompile(world_verdicts -O0)

include(runs.cmake)
