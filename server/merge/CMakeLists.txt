dw_layer(merge USES dw_content)
