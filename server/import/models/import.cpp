#include "import/models/import.h"

#include "import/anatomy/face.h"
#include "import/anatomy/find_bones.h"
#include "import/anatomy/vrm.h"
#include "import/gltf/clips.h"
#include "import/gltf/drawn_file.h"
#include "import/gltf/lights.h"
#include "import/gltf/losses.h"
#include "import/gltf/meshes.h"
#include "import/gltf/morphs.h"
#include "import/gltf/reading/uri.h"
#include "import/gltf/support.h"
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

Model read_model(const Field& root, gltf::Buffers& buffers, Morphs morphs) {
  gltf::check_textures(root, buffers);
  gltf::Accessors accessors(root, buffers);
  const gltf::Hierarchy hierarchy = gltf::read_hierarchy(root);
  if (!root.ok()) return {};

  Model model{.nodes = hierarchy.nodes,
              .skins = gltf::read_skins(root, hierarchy, accessors),
              .clips = gltf::read_clips(root, hierarchy, accessors),
              .materials = read_material_names(root)};
  gltf::read_meshes(root, hierarchy, accessors, morphs, model);
  if (morphs == Morphs::Read && root.ok()) gltf::read_morph_channels(root, hierarchy, accessors, model);
  return model;
}

Result<> check_drawable(const json::value& root) {
  Reading reading(root);
  gltf::check_material_textures(reading.root());
  gltf::check_vertex_attributes(reading.root());
  return reading.result();
}

Result<Model> import_model(const gltf::Container& container, Morphs morphs) {
  Reading reading(container.root);
  gltf::check_version_and_extensions(reading.root());
  gltf::Buffers buffers(reading.root(), container.binary, refuse_external);
  Model model = read_model(reading.root(), buffers, morphs);
  DW_TRY(reading.result());
  DW_TRY(check_model(model));
  return model;
}

}  // namespace

Result<Model> import_model(ByteView bytes, Morphs morphs) {
  return import_model(DW_TRY(gltf::open_container(bytes)), morphs);
}

Result<> check_drawable(ByteView bytes) { return check_drawable(DW_TRY(gltf::open_container(bytes)).root); }

Result<ImportedModel> import_whole_model(ByteView bytes, Age age, Morphs morphs) {
  const gltf::Container container = DW_TRY(gltf::open_container(bytes));
  ImportedModel whole{.model = DW_TRY(import_model(container, morphs))};
  if (age == Age::New) DW_TRY(check_drawable(container.root));
  whole.warnings = gltf::list_losses(container.root, whole.model);
  read_vrm(container.root, whole.model, whole.warnings);
  if (!whole.model.anatomy.is_vrm) whole.model.anatomy.bones = find_bones(whole.model);
  read_face(container.root, whole.model);

  // A model that was stored before its lights were read may have faults in them.
  Result<std::vector<ModelLight>> lights = gltf::read_lights(container.root, whole.model, whole.warnings);
  if (!lights && age == Age::Stored) whole.warnings.push_back("its lights are left out: " + lights.error().message);
  if (lights || age == Age::New) whole.model.lights = DW_TRY(std::move(lights));

  Reading reading(container.root);
  gltf::Buffers buffers(reading.root(), container.binary, refuse_external);
  DW_TRY(gltf::make_drawn_file(reading.root(), buffers, age, whole));
  DW_TRY(check_model(whole.model));
  return whole;
}

}  // namespace dw
