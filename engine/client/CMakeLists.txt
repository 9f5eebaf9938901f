dw_layer(client USES dw_protocol dw_presentation)
