dw_layer(workbench USES dw_presentation)
