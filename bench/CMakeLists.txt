find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(darkwind_bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(darkwind_bench PRIVATE test_support dw_client Jolt benchmark::benchmark_main)
dw_precompile(darkwind_bench -O2)

add_executable(bare_loop EXCLUDE_FROM_ALL programs/bare_loop.cpp)
