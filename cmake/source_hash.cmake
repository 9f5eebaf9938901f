# dw_source_hash(TARGET FUNCTION HEADER pattern...) defines dw::FUNCTION(), which HEADER declares, as a hash of the files
# that the patterns match, from the project's root. Run as a script, this file writes that definition.

if(CMAKE_SCRIPT_MODE_FILE)
  foreach(source ${SOURCES})
    file(SHA256 ${source} hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(SHA256 id "${hashes}")
  string(SUBSTRING ${id} 0 16 id)
  file(WRITE ${NAME}.cpp "#include \"${HEADER}\"\nstd::string_view dw::${NAME}() { return \"${id}\"; }\n")
  return()
endif()

function(dw_source_hash target name header)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_custom_command(
    OUTPUT ${name}.cpp
    COMMAND ${CMAKE_COMMAND} "-DSOURCES=${sources}" -DNAME=${name} -DHEADER=${header} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${sources} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Hashing the sources of ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endfunction()
