# dw_wasm_module(NAME library...) builds the current folder into NAME.mjs, for a worker.
function(dw_wasm_module name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_wasm ${sources})
  set_target_properties(${name}_wasm PROPERTIES OUTPUT_NAME ${name} SUFFIX .mjs)
  target_link_libraries(${name}_wasm PRIVATE ${ARGN} embind)
  dw_precompile(${name}_wasm ${usual_level})
  target_link_options(
    ${name}_wasm PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0
    # The pages' content security policy forbids eval.
    -sDYNAMIC_EXECUTION=0)
endfunction()

dw_wasm_module(darkwind dw_client)
# A module of its own, so that players do not download it.
add_subdirectory(editor)
