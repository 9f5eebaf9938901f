dw_wasm_module(voice dw_client link.cpp)

# For an AudioWorklet, which can load none of Emscripten's JavaScript.
add_executable(playback_wasm playback.cpp)
set_target_properties(playback_wasm PROPERTIES OUTPUT_NAME playback SUFFIX .wasm)
target_link_libraries(playback_wasm PRIVATE dw_client)
target_link_options(playback_wasm PRIVATE --no-entry)
dw_precompile(playback_wasm ${usual_level})
