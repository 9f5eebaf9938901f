dw_layer(protocol USES dw_simulation)

# The build id hashes every source that a client and its room must agree on.
file(GLOB shared_sources CONFIGURE_DEPENDS ../core/* ../physics/* ../content/* ../simulation/* ../protocol/*)
add_custom_command(
  OUTPUT build_id.cpp
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${shared_sources}" -DOUTPUT=build_id.cpp -P ${PROJECT_SOURCE_DIR}/cmake/build_id.cmake
  DEPENDS ${shared_sources} ${PROJECT_SOURCE_DIR}/cmake/build_id.cmake
  COMMENT "Hashing the shared sources"
  VERBATIM)
target_sources(dw_protocol PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/build_id.cpp)
