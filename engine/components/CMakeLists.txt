dw_layer(components USES dw_animation)
