dw_layer(room USES dw_voice dw_scripting)
