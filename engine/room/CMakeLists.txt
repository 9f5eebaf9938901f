dw_layer(room USES dw_protocol dw_scripting)
