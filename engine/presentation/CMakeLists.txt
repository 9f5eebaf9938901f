dw_layer(presentation USES dw_simulation)
