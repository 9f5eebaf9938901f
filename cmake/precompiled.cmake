# Library headers are precompiled into the environment. CMake's own support would put them in the build folder, and
# checkouts could then share nothing through ccache.

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/precompiled.h)

# dw_precompile(TARGET flag...) compiles TARGET with these flags, on headers precompiled with the same.
function(dw_precompile target)
  set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/precompiled.h)
  set(flags -std=c++23 -DNDEBUG -ffp-contract=off ${portable_flags} -isystem ${portable_include} ${ARGN})
  file(SHA256 ${source} text)
  string(SHA256 key "${text} ${flags}")
  set(header ${DW_ENVIRONMENT}/darkwind/${key}.h)

  file(LOCK ${header}.lock GUARD FUNCTION)
  if(NOT EXISTS ${header}.pch)
    file(COPY_FILE ${source} ${header})
    execute_process(
      COMMAND ${CMAKE_CXX_COMPILER} ${flags} -fpch-instantiate-templates -c -x c++-header ${header} -o ${header}.pch
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
  target_compile_options(${target} PRIVATE ${ARGN} "SHELL:-Xclang -include-pch -Xclang ${header}.pch")
endfunction()
