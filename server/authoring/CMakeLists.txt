find_library(SECCOMP seccomp REQUIRED)

dw_layer(authoring USES dw_import dw_merge dw_storage PRIVATE dw_presentation ${SECCOMP})
# All that decides what an asset is cooked to. environment.yml pins the decoders.
dw_source_hash(dw_authoring importer_id authoring/assets/importer.h
               server/import/*.cpp server/import/*.h server/authoring/assets/importer.* server/authoring/assets/pieces.h
               server/base/decode_text.* server/base/file_system.h engine/assets/* engine/reflect/* package-lock.json
               engine/animation/humanoid/skeleton.* server/authoring/assets/avatar_fitting.*
               engine/sandbox/machine.* engine/sandbox/guest/compiler.ts engine/sandbox/guest/loops.ts
               engine/core/*.cpp engine/core/*.h environment.yml)
