dw_wasm_module(editor dw_editor conversions.cpp exports.cpp)
