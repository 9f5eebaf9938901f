dw_layer(cli USES dw_http dw_client)
