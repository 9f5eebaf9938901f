find_library(ZIP zip REQUIRED)

dw_layer(worldfile USES dw_authoring PRIVATE ${ZIP})
