# The header-only libraries that the engine uses on both targets. Native-only libraries are found where they are used.

# The packaged libJolt is Jolt's Distribution configuration. Its CMake config would add profiler and debug-renderer
# definitions that the library lacks, so the definitions are stated here.
set(portable_flags -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM)

if(EMSCRIPTEN)
  # The environment's include folder also holds native system headers, which must stay off the wasm path.
  set(portable_include ${DW_ENVIRONMENT}/darkwind/portable)
  file(MAKE_DIRECTORY ${portable_include})
  foreach(library Jolt boost flatbuffers)
    if(NOT EXISTS ${portable_include}/${library})
      file(CREATE_LINK ${DW_ENVIRONMENT}/include/${library} ${portable_include}/${library} SYMBOLIC)
    endif()
  endforeach()
  list(APPEND portable_flags -msimd128 -msse4.2)
  # The environment's Binaryen is too old for the passes that linking at -O2 runs. Shape casts keep large arrays on the
  # stack.
  add_link_options(-O1 -g0 -Wl,--strip-all -sASSERTIONS=0 -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH)
else()
  set(portable_include ${DW_ENVIRONMENT}/include)
  list(APPEND portable_flags -DJPH_SHARED_LIBRARY -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
  find_package(Threads REQUIRED)
endif()

if(DW_SANITIZERS)
  # libJolt has no type information for the last two to check.
  set(sanitizer_flags -fsanitize=${DW_SANITIZERS} -fno-sanitize-recover=all -fno-sanitize=vptr,function)
  list(APPEND portable_flags ${sanitizer_flags} -gline-tables-only -D_GLIBCXX_ASSERTIONS -DDW_SANITIZED)
  add_library(sanitizer_options OBJECT tests/support/sanitizer_options.cpp)
  add_link_options(${sanitizer_flags})
  link_libraries("$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:sanitizer_options>")
endif()

if(DW_TRACY)
  find_package(Tracy REQUIRED)
  list(APPEND portable_flags -DDW_TRACY)
  link_libraries(Tracy::TracyClient)
endif()

add_library(portable_headers INTERFACE)
target_include_directories(portable_headers SYSTEM INTERFACE ${portable_include})
target_compile_options(portable_headers INTERFACE ${portable_flags})

set(FLATC ${DW_ENVIRONMENT}/bin/flatc)
