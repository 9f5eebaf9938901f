dw_layer(physics USES dw_core)
