dw_layer(scripting USES dw_simulation)
