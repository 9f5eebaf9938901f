dw_layer(physics HOT USES dw_core)
