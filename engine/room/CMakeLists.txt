dw_layer(room USES dw_protocol)
