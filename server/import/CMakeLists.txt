find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

dw_layer(import USES dw_assets PRIVATE dw_base draco::draco meshoptimizer::meshoptimizer)
