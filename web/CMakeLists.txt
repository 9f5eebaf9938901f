add_subdirectory(bridge)

set(frame_schema ${PROJECT_SOURCE_DIR}/engine/presentation/frame.fbs)
set(frame_reader ${CMAKE_CURRENT_SOURCE_DIR}/generated/dw/view.ts)
add_custom_command(
  OUTPUT ${frame_reader}
  COMMAND ${FLATC} --ts --gen-object-api -o ${CMAKE_CURRENT_SOURCE_DIR}/generated ${frame_schema}
  DEPENDS ${frame_schema})
add_custom_target(types DEPENDS ${frame_reader})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *)
list(FILTER sources EXCLUDE REGEX "/web/generated/")
set(settings vite.config.ts tsconfig.json package-lock.json docs/world.schema.json engine/sandbox/guest/darkwind.d.ts)
list(TRANSFORM settings PREPEND ${PROJECT_SOURCE_DIR}/)
set(sandbox_files ${CMAKE_BINARY_DIR}/engine/sandbox/sandbox.wasm ${CMAKE_BINARY_DIR}/engine/sandbox/game.js)
set(first_page ${PROJECT_SOURCE_DIR}/build/share/darkwind/web/index.html)
add_custom_command(
  OUTPUT ${first_page}
  COMMAND node_modules/.bin/vite build --logLevel warn
  DEPENDS ${sources} ${settings} ${frame_reader} types play_wasm solo_wasm editor_wasm voice_wasm playback_wasm
          sandbox_files ${sandbox_files}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Building the pages")
add_custom_target(pages ALL DEPENDS ${first_page})
