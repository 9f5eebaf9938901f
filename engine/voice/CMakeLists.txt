dw_layer(voice USES dw_protocol)
