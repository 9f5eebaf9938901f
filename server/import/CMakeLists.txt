find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
foreach(library exif png16 sndfile turbojpeg webp zip)
  find_library(${library}_library ${library} REQUIRED)
  list(APPEND decoders ${${library}_library})
endforeach()

# libzip must come before Assimp, which exports a zip_open and a zip_close of its own, for a format that we never read.
dw_layer(import USES dw_assets PRIVATE dw_base ${decoders} assimp::assimp draco::draco meshoptimizer::meshoptimizer)
