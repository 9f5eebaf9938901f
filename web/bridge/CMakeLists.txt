# dw_wasm_module(NAME LIBRARY source...) builds NAME.mjs, for a worker.
function(dw_wasm_module name library)
  add_executable(${name}_wasm ${ARGN})
  set_target_properties(${name}_wasm PROPERTIES OUTPUT_NAME ${name} SUFFIX .mjs)
  target_link_libraries(${name}_wasm PRIVATE ${library} embind)
  dw_precompile(${name}_wasm ${usual_level})
  target_link_options(
    ${name}_wasm PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0
    # The pages' content security policy forbids eval.
    -sDYNAMIC_EXECUTION=0)
  # The linker cannot run it (see dependencies.cmake). Inlining would make the module compress worse.
  set(features simd bulk-memory sign-ext mutable-globals nontrapping-float-to-int multivalue reference-types)
  list(TRANSFORM features PREPEND --enable-)
  if(NOT DW_QUICK)
    add_custom_command(
      TARGET ${name}_wasm POST_BUILD
      COMMAND ${DW_ENVIRONMENT}/bin/wasm-opt -O2 --one-caller-inline-max-function-size=0 --merge-similar-functions
              ${features} ${name}.wasm -o ${name}.wasm)
  endif()
endfunction()

# A page downloads only the one that it runs.
dw_wasm_module(play dw_client play.cpp heap.cpp worker_host.cpp)
dw_wasm_module(solo dw_client solo.cpp heap.cpp worker_host.cpp)
add_subdirectory(editor)
add_subdirectory(voice)
