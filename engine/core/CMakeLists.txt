dw_layer(core HOT USES portable_headers)
