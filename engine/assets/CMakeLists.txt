dw_layer(assets USES dw_reflect dw_physics)
