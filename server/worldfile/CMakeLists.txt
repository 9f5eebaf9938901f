dw_layer(worldfile USES dw_authoring)
