find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
foreach(library avif exif png16 sndfile turbojpeg webp zip)
  find_library(${library}_library ${library} REQUIRED)
  list(APPEND decoders ${${library}_library})
endforeach()

# No registry that we use has Basis Universal as a native library, so this is the module that three.js ships.
set(basis node_modules/three/examples/jsm/libs/basis/basis_transcoder)
add_custom_command(
  OUTPUT basis.wasm
  COMMAND ${DW_ENVIRONMENT}/bin/node scripts/unbind-basis.ts ${basis}.js ${basis}.wasm ${CMAKE_CURRENT_BINARY_DIR}/basis.wasm
  DEPENDS ${PROJECT_SOURCE_DIR}/scripts/unbind-basis.ts ${PROJECT_SOURCE_DIR}/package-lock.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Unbinding the Basis transcoder")
dw_wasm2c(basis_module basis -O1)
list(APPEND decoders basis_module)

# libzip must come before Assimp, which exports a zip_open and a zip_close of its own, for a format that we never read.
dw_layer(import USES dw_animation PRIVATE dw_base ${decoders} assimp::assimp draco::draco meshoptimizer::meshoptimizer)
