# The header-only libraries that the engine uses on both targets. Native-only libraries are found where they are used.

add_library(portable_headers INTERFACE)

# The packaged libJolt is Jolt's Distribution configuration. Its CMake config would add profiler and debug-renderer
# definitions that the library lacks, so the definitions are stated here.
target_compile_definitions(portable_headers INTERFACE JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM)

if(EMSCRIPTEN)
  # The environment's include folder also holds native system headers, which must stay off the wasm path.
  set(headers ${CMAKE_BINARY_DIR}/portable)
  file(MAKE_DIRECTORY ${headers})
  foreach(library Jolt boost flatbuffers)
    file(CREATE_LINK ${DW_ENVIRONMENT}/include/${library} ${headers}/${library} SYMBOLIC)
  endforeach()
  target_include_directories(portable_headers SYSTEM INTERFACE ${headers})
  target_compile_options(portable_headers INTERFACE -msimd128 -msse4.2)
  # The environment's Binaryen is too old for the passes that linking at -O2 runs. Shape casts keep large arrays on the
  # stack.
  add_link_options(-O1 -g0 -Wl,--strip-all -sASSERTIONS=0 -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH)
else()
  target_include_directories(portable_headers SYSTEM INTERFACE ${DW_ENVIRONMENT}/include)
  target_compile_definitions(portable_headers INTERFACE JPH_SHARED_LIBRARY)
  target_compile_options(portable_headers INTERFACE -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
  find_package(Threads REQUIRED)
endif()

set(FLATC ${DW_ENVIRONMENT}/bin/flatc)
