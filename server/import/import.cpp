#include "import/import.h"

#include "import/gltf/clips.h"
#include "import/gltf/meshes.h"
#include "import/gltf/support.h"
#include "import/gltf/uri.h"
#include "import/limits.h"

namespace dw {
namespace {

Result<Bytes> refuse_external(std::string_view uri) {
  return fail(ErrorCode::NotFound, quote(percent_decode(uri)), " is missing: it is not packed into the model");
}

std::vector<std::string> read_material_names(const Field& root) {
  std::vector<std::string> names;
  for (const Field& material : gltf::objects(root["materials"], kMaxModelMaterials, "materials")) {
    names.push_back(gltf::name_of(material, names.size()));
  }
  return names;
}

}  // namespace

Result<Model> import_model(ByteView bytes, TextureCost* textures, Morphs morphs) {
  const gltf::Container container = DW_TRY(gltf::open_container(bytes));
  Reading reading(container.root);
  const Field root = reading.root();
  gltf::check_version_and_extensions(root);
  gltf::Buffers buffers(root, container.binary, refuse_external);
  const TextureCost cost = gltf::check_textures(root, buffers);
  if (textures) *textures = cost;
  gltf::Accessors accessors(root, buffers);
  const gltf::Hierarchy hierarchy = gltf::read_hierarchy(root);
  DW_TRY(reading.result());

  Model model{.nodes = hierarchy.nodes,
              .skins = gltf::read_skins(root, hierarchy, accessors),
              .clips = gltf::read_clips(root, hierarchy, accessors),
              .materials = read_material_names(root)};
  gltf::read_meshes(root, hierarchy, accessors, morphs, model);
  DW_TRY(reading.result());
  DW_TRY(check_model(model));
  return model;
}

Result<> check_drawable(ByteView bytes) {
  const gltf::Container container = DW_TRY(gltf::open_container(bytes));
  Reading reading(container.root);
  gltf::check_material_textures(reading.root());
  gltf::check_vertex_attributes(reading.root());
  return reading.result();
}

}  // namespace dw
