# Every access is checked in code, so that no signal handler is needed. Sanitizers would only repeat that.
set(wasm_runtime ${DW_ENVIRONMENT}/share/wabt/wasm2c)
add_library(wasm_runtime STATIC ${wasm_runtime}/wasm-rt-impl.c ${wasm_runtime}/wasm-rt-mem-impl.c)
target_include_directories(wasm_runtime SYSTEM PUBLIC ${DW_ENVIRONMENT}/include)
target_compile_definitions(
  wasm_runtime
  PUBLIC WASM_RT_MEMCHECK_BOUNDS_CHECK=1 WASM_RT_MAX_CALL_STACK_DEPTH=4000 WASM_RT_TRAP_HANDLER=dw_sandbox_trap)
target_compile_options(wasm_runtime PRIVATE -O2 -w)

# dw_wasm2c(TARGET MODULE flag...) compiles MODULE.wasm, of the current build folder, to a library with "TARGET.h".
function(dw_wasm2c target module)
  add_custom_command(
    OUTPUT ${target}.c ${target}.h
    COMMAND ${DW_ENVIRONMENT}/bin/wasm2c --enable-extended-const --module-name ${module} ${module}.wasm -o ${target}.c
    DEPENDS ${module}.wasm)
  add_library(${target} STATIC ${target}.c)
  target_include_directories(${target} SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PUBLIC wasm_runtime)
  target_compile_options(${target} PRIVATE ${ARGN} -w -fno-optimize-sibling-calls -frounding-math)
endfunction()
