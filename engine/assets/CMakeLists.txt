dw_layer(assets USES dw_sandbox dw_physics)
