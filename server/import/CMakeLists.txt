dw_layer(import USES dw_content)
