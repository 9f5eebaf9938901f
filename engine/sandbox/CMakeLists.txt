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

add_custom_command(
  OUTPUT quickjs.c quickjs.h
  COMMAND ${DW_ENVIRONMENT}/bin/wasm2c --enable-extended-const --module-name sandbox sandbox.wasm -o quickjs.c
  DEPENDS sandbox.wasm)

# Every access is checked in code, so that no signal handler is needed. Sanitizers would only repeat that.
set(wasm_runtime ${DW_ENVIRONMENT}/share/wabt/wasm2c)
add_library(quickjs STATIC quickjs.c ${wasm_runtime}/wasm-rt-impl.c ${wasm_runtime}/wasm-rt-mem-impl.c)
target_include_directories(quickjs SYSTEM PUBLIC ${built} ${DW_ENVIRONMENT}/include)
target_compile_definitions(
  quickjs PUBLIC WASM_RT_MEMCHECK_BOUNDS_CHECK=1 WASM_RT_MAX_CALL_STACK_DEPTH=4000 WASM_RT_TRAP_HANDLER=dw_sandbox_trap)
target_compile_options(quickjs PRIVATE -O2 -w -fno-optimize-sibling-calls -frounding-math)

dw_layer(sandbox USES dw_reflect PRIVATE quickjs WITHOUT browser)
set_source_files_properties(
  native_guests.cpp PROPERTIES
  OBJECT_DEPENDS "${built}/game.js;${built}/compiler.js;${built}/tester.js"
  COMPILE_OPTIONS "--embed-dir=${built};-Wno-c23-extensions")
