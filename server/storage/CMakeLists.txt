dw_layer(storage USES dw_room)
