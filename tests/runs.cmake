# What CTest runs side by side for ./dw test. A run's labels are its suite, and its path in this folder.

set(results ${PROJECT_SOURCE_DIR}/build/test-results)

# ./dw test gives CTest six of its "processors" for each core. A run that computes takes half a core's, so that a core
# is not left idle while a program starts or a disk syncs.
function(dw_run name labels)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS "${labels}" PROCESSORS 3)
endfunction()

function(dw_run_native name folder)
  dw_run(${name} "native;${folder}" ${folder}_tests --gtest_brief=1 --gtest_output=xml:${results}/${name}.xml)
endfunction()

get_directory_property(programs BUILDSYSTEM_TARGETS)
list(FILTER programs INCLUDE REGEX "_tests$")
list(REMOVE_ITEM programs server_tests)
foreach(program ${programs})
  string(REGEX REPLACE "_tests$" "" folder ${program})
  dw_run_native(${folder} ${folder})
endforeach()

# These mostly wait, for real leases and timeouts, so they are split up and begin first.
foreach(shard RANGE 5)
  dw_run_native(server-${shard} server)
  set_tests_properties(server-${shard} PROPERTIES PROCESSORS 1 COST 100
                       ENVIRONMENT "GTEST_TOTAL_SHARDS=6;GTEST_SHARD_INDEX=${shard}")
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} determinism/*.test.ts scripts/*.test.ts)
foreach(script ${scripts})
  string(REGEX MATCH "^(.+)/(.+)\\.test\\.ts$" matched ${script})
  set(folder ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  string(REPLACE determinism wasm suite ${folder})
  dw_run(${folder}-${name} "${suite};${folder};${folder}/${name}"
         ${DW_ENVIRONMENT}/bin/node --test --test-reporter=spec --test-reporter-destination=stdout
         --test-reporter=junit --test-reporter-destination=${results}/${folder}-${name}.xml tests/${script})
endforeach()
