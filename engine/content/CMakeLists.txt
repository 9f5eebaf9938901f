dw_layer(content USES dw_components)
