cmake_minimum_required(VERSION 3.29)
project(darkwind VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The only C is generated.
set(warnings -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-designated-field-initializers -Werror)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
# A fused multiply-add rounds differently from a multiply and an add, and WebAssembly has none.
add_compile_options(-ffp-contract=off)

option(DW_QUICK "Leave all but the hot layers unoptimized, for builds several times quicker" OFF)
if(DW_QUICK)
  set(usual_level -O0)
elseif(DW_SANITIZERS)
  set(usual_level -O1)
elseif(EMSCRIPTEN)
  # Every player downloads it.
  set(usual_level -Os)
else()
  set(usual_level -O2)
endif()

option(DW_TRACY "Compile the profiler's zones in" OFF)

include(cmake/dependencies.cmake)
include(cmake/precompiled.cmake)
include(cmake/layers.cmake)
include(cmake/source_hash.cmake)
if(NOT EMSCRIPTEN)
  include(cmake/wasm2c.cmake)
endif()

# A layer may use only layers listed before it.
foreach(layer core reflect sandbox physics assets animation components content simulation scripting protocol voice room presentation client editor)
  add_subdirectory(engine/${layer})
endforeach()

if(EMSCRIPTEN)
  add_subdirectory(web)
else()
  foreach(layer base import storage merge authoring worldfile accounts hosting http cli)
    add_subdirectory(server/${layer})
  endforeach()
  if(NOT DW_SANITIZERS)
    add_library(tidy_scope MODULE scripts/tidy_scope.cpp)
  endif()
  add_executable(print_schema scripts/print_schema.cpp)
  target_link_libraries(print_schema PRIVATE dw_content)
  dw_precompile(print_schema -O0)
endif()
add_subdirectory(bench)
enable_testing()
add_subdirectory(tests)
