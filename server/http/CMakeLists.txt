dw_layer(http USES dw_hosting)
