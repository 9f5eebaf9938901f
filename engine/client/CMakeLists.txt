dw_layer(client USES dw_room dw_presentation)
