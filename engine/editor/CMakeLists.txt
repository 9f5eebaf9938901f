dw_layer(editor USES dw_presentation)
