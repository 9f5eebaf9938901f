dw_layer(core USES portable_headers)
