file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(darkwind_wasm ${sources})
set_target_properties(darkwind_wasm PROPERTIES OUTPUT_NAME darkwind SUFFIX .mjs)
target_link_libraries(darkwind_wasm PRIVATE dw_client embind)
dw_precompile(darkwind_wasm ${usual_level})
target_link_options(
  darkwind_wasm PRIVATE
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0
  # The pages' content security policy forbids eval.
  -sDYNAMIC_EXECUTION=0)
