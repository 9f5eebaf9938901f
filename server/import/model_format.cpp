#include "import/asset_format.h"
#include "import/gltf/reading/container.h"
#include "import/models/facts.h"
#include "import/models/import.h"

namespace dw {
namespace {

Result<Bytes> pack(const NamedFile& file, FileFinder& others, const ModelConverter& convert) {
  if (is_foreign_model(file)) return pack_foreign_model(file.bytes, others, convert);
  return pack_model(file.bytes, others);
}

Result<Import> import(ByteView bytes, Age age) {
  Result<ImportedModel> read = import_whole_model(bytes, age);
  // It may have been stored by a release that did not read morph targets, and so took damaged ones.
  if (!read && age == Age::Stored) read = import_whole_model(bytes, age, Morphs::Ignored);
  auto [model, made, warnings] = DW_TRY(std::move(read));
  made.cooked = encode_model(model);
  made.facts = canonical_json(list_facts(model, warnings));
  return made;
}

std::string_view extension_of(ByteView bytes) {
  if (!gltf::is_glb(bytes)) return ".gltf";
  const Result<gltf::Container> container = gltf::open_container(bytes);
  const auto has = [&](std::string_view name) {
    return container && container->root.try_at_pointer(concat("/extensions/", name));
  };
  return has("VRMC_vrm_animation") ? ".vrma" : has("VRMC_vrm") || has("VRM") ? ".vrm" : ".glb";
}

}  // namespace

AssetFormat model_format() {
  return {.pack = pack, .import = import, .extension_of = extension_of, .survives_packing = gltf::is_glb};
}

}  // namespace dw
