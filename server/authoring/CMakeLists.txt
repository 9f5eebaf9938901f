dw_layer(authoring USES dw_import dw_storage PRIVATE dw_presentation)
