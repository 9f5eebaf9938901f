dw_layer(hosting USES dw_authoring)
