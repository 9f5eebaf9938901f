dw_layer(hosting USES dw_worldfile dw_props WITHOUT props/)

# libJolt has no type information, so nothing that has can derive from its classes.
file(GLOB prop_sources CONFIGURE_DEPENDS props/*.cpp)
add_library(dw_props STATIC ${prop_sources})
target_include_directories(dw_props PUBLIC ${CMAKE_BINARY_DIR}/layers/hosting)
target_link_libraries(dw_props PUBLIC dw_simulation PRIVATE Jolt)
dw_precompile(dw_props -O2 -fno-rtti)
