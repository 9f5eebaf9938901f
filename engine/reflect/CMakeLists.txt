dw_layer(reflect USES dw_core)
