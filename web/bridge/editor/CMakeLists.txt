dw_wasm_module(editor dw_editor)
