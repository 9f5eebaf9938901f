find_package(OpenSSL REQUIRED)
find_library(opus_library opus REQUIRED)

dw_layer(cli USES dw_http dw_client PRIVATE OpenSSL::SSL ${opus_library} WITHOUT main.cpp processor/)

# Without the flags that everything else has.
add_library(processor_check OBJECT processor/check.cpp)

add_executable(darkwind main.cpp)
target_compile_definitions(darkwind PRIVATE DW_VERSION="${PROJECT_VERSION}")
target_link_libraries(darkwind PRIVATE dw_cli processor_check)
dw_precompile(darkwind ${usual_level})
# In a package, the libraries are beside the program.
target_link_options(darkwind BEFORE PRIVATE "LINKER:-rpath,$ORIGIN/../lib")
