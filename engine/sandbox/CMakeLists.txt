set(node ${DW_ENVIRONMENT}/bin/node)
set(built ${CMAKE_CURRENT_BINARY_DIR})

add_custom_command(
  OUTPUT sandbox.wasm
  COMMAND ${node} scripts/meter.ts node_modules/quickjs-wasi/quickjs.wasm engine/sandbox/glue.wat ${built}/sandbox.wasm
  DEPENDS glue.wat ${PROJECT_SOURCE_DIR}/scripts/meter.ts ${PROJECT_SOURCE_DIR}/package-lock.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Metering QuickJS")

file(GLOB guest_sources CONFIGURE_DEPENDS guest/*.ts)
foreach(guest game compiler tester)
  add_custom_command(
    OUTPUT ${guest}.js
    COMMAND ${node} scripts/bundle-guest.ts engine/sandbox/guest/${guest}.ts ${built}/${guest}.js
    DEPENDS ${guest_sources} ${PROJECT_SOURCE_DIR}/scripts/bundle-guest.ts ${PROJECT_SOURCE_DIR}/package-lock.json
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Bundling the sandbox's ${guest}")
endforeach()

if(EMSCRIPTEN)
  dw_layer(sandbox USES dw_reflect WITHOUT native)
  add_custom_target(sandbox_files DEPENDS sandbox.wasm game.js)
  add_dependencies(dw_sandbox sandbox_files)
  return()
endif()

dw_wasm2c(quickjs sandbox -O2)

dw_layer(sandbox USES dw_reflect PRIVATE quickjs WITHOUT browser)
set_source_files_properties(
  native_guests.cpp PROPERTIES
  OBJECT_DEPENDS "${built}/game.js;${built}/compiler.js;${built}/tester.js"
  COMPILE_OPTIONS "--embed-dir=${built};-Wno-c23-extensions")
