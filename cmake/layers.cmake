# dw_layer(NAME [HOT] [USES target...] [PRIVATE target...] [WITHOUT path...]) makes the current folder and its
# subfolders the library dw_NAME. A HOT one is optimized for speed in every build.
#
# Its headers are included as "NAME/header.h", through a link that only its users have on their path, so including a
# layer without using it fails to compile. Each NAME/x.fbs becomes "NAME/x_generated.h".
function(dw_layer name)
  cmake_parse_arguments(arg "HOT" "" "USES;PRIVATE;WITHOUT" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  foreach(other ${arg_WITHOUT})
    list(FILTER sources EXCLUDE REGEX "^${CMAKE_CURRENT_SOURCE_DIR}/${other}")
  endforeach()
  file(GLOB schemas CONFIGURE_DEPENDS *.fbs)

  set(headers ${CMAKE_BINARY_DIR}/layers/${name})
  set(generated ${CMAKE_BINARY_DIR}/generated/${name})
  file(MAKE_DIRECTORY ${headers} ${generated}/${name})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)

  file(GLOB all_schemas ${PROJECT_SOURCE_DIR}/engine/*/*.fbs)
  foreach(schema ${schemas})
    cmake_path(GET schema STEM stem)
    set(header ${generated}/${name}/${stem}_generated.h)
    add_custom_command(
      OUTPUT ${header}
      COMMAND ${FLATC} --cpp --cpp-std c++17 --scoped-enums --keep-prefix -I ${PROJECT_SOURCE_DIR}/engine
              -o ${generated}/${name} ${schema}
      DEPENDS ${all_schemas})
    list(APPEND sources ${header})
  endforeach()

  add_library(dw_${name} STATIC ${sources})
  target_include_directories(dw_${name} PUBLIC ${headers})
  target_include_directories(dw_${name} SYSTEM PUBLIC ${generated})
  target_link_libraries(dw_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
  if(arg_HOT)
    dw_precompile(dw_${name} -O2)
  else()
    dw_precompile(dw_${name} ${usual_level})
  endif()
endfunction()
