#include "import/model_format.h"

#include "import/facts.h"
#include "import/gltf/container.h"
#include "import/gltf/uri.h"
#include "import/import.h"
#include "import/model_folder.h"

namespace dw {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> buffers_and_images_of(const fs::path& model) {
  std::vector<fs::path> files;
  const Bytes bytes = gltf::read_model_file(model, "").value_or(Bytes());
  const Result<gltf::Container> container = gltf::open_container(bytes);
  if (!container) return files;
  for (const char* list : {"/buffers", "/images"}) {
    const auto entries = container->root.try_at_pointer(list);
    if (!entries || !entries->is_array()) continue;
    for (const json::value& entry : entries->get_array()) {
      const auto uri = entry.try_at_pointer("/uri");
      if (!uri || !uri->is_string() || gltf::is_data_uri(uri->get_string())) continue;
      // Either spelling, as packing takes them.
      for (std::string name : {percent_decode(uri->get_string()), std::string(uri->get_string())}) {
        std::ranges::replace(name, '\\', '/');
        files.push_back(model.parent_path() / name);
      }
    }
  }
  return files;
}

Result<Import> import(ByteView bytes, Age age) {
  TextureCost textures;
  Result<Model> read = import_model(bytes, &textures);
  // It may have been stored by a release that did not read morph targets, and so took damaged ones.
  if (!read && age == Age::Stored) read = import_model(bytes, &textures, Morphs::Ignored);
  const Model model = DW_TRY(std::move(read));
  if (age == Age::New) DW_TRY(check_drawable(bytes));
  return Import{encode_model(model), canonical_json(list_facts(model, textures))};
}

}  // namespace

AssetFormat model_format() {
  return {.pack_file = pack_model,
          .files_named_by = buffers_and_images_of,
          .pack_upload = pack_upload,
          .import = import,
          .extension_of = [](ByteView bytes) -> std::string_view { return gltf::is_glb(bytes) ? ".glb" : ".gltf"; }};
}

}  // namespace dw
