dw_layer(presentation HOT USES dw_simulation)
