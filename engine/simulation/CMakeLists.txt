dw_layer(simulation USES dw_content)
