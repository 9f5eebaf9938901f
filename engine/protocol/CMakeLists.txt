dw_layer(protocol USES dw_simulation)
