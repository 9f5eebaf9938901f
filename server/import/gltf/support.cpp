#include "import/gltf/support.h"

#include <algorithm>
#include <set>

#include "import/images/decode.h"
#include "import/images/ktx2.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

constexpr std::string_view kSupportedExtensions[] = {
    // Read here.
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_lights_punctual",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "VRM",
    "VRMC_springBone",
    "VRMC_vrm",
    "VRMC_vrm_animation",
    // Left to the renderer.
    "EXT_materials_bump",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_roughness",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_texture_transform",
    "VRMC_materials_mtoon",
};

/// A texture's references to images that a browser may decode.
std::vector<Field> sources_of(const Field& texture) {
  const Field extensions = texture["extensions"];
  std::vector<Field> sources;
  for (const Field& owner : {texture, extensions["EXT_texture_webp"], extensions["EXT_texture_avif"]}) {
    if (owner["source"]) sources.push_back(owner["source"]);
  }
  return sources;
}

std::set<size_t> drawn_images(const Field& root, size_t image_count) {
  std::set<size_t> images;
  for (const Field& texture : objects(root["textures"], kMaxGltfEntries, "textures")) {
    for (const Field& source : sources_of(texture)) {
      if (const std::optional image = index_below(source, image_count)) images.insert(*image);
    }
  }
  return images;
}

/// In glTF and its extensions alike, the key of each reference to a texture ends in "Texture".
void check_texture_references(const Field& owner, std::span<const Field> textures) {
  if (!owner || !owner.value().is_object()) return;
  for (const auto& member : owner.value().get_object()) {
    const Field field = owner[member.key()];
    if (member.key().ends_with("Texture") && member.value().is_object()) {
      const size_t index = whole(field["index"]);
      if (index >= textures.size()) return field.reject(concat("texture ", index, " is missing from the model"));
      if (sources_of(textures[index]).empty() && !textures[index]["extensions"]["KHR_texture_basisu"]["source"])
        field.reject(concat("texture ", index, " has no PNG, JPEG, WebP, AVIF or KTX2 image"));
    } else if (member.key() != "extras") {
      check_texture_references(field, textures);
    }
  }
}

struct Semantic {
  /// The start of an attribute's name, which a set's number may follow.
  std::string_view name;
  std::string_view types;
};

constexpr Semantic kSemantics[] = {
    {"POSITION", "VEC3"},       {"NORMAL", "VEC3"},  {"TANGENT", "VEC3 or VEC4"}, {"TEXCOORD_", "VEC2"},
    {"COLOR_", "VEC3 or VEC4"}, {"JOINTS_", "VEC4"}, {"WEIGHTS_", "VEC4"},
};

void check_set(const Field& attributes, size_t vertices, std::span<const Field> accessors) {
  if (!attributes.ok() || !attributes.value().is_object()) return;
  for (const auto& member : attributes.value().get_object()) {
    const auto is_named = [&](const Semantic& semantic) { return member.key().starts_with(semantic.name); };
    const auto* semantic = std::ranges::find_if(kSemantics, is_named);
    if (semantic == std::end(kSemantics)) continue;  // The application's own, which nothing reads.

    const Field index = attributes[member.key()];
    const Field accessor = entry(index, accessors);
    const std::string_view type = text(accessor["type"]);
    const size_t count = whole(accessor["count"]);
    if (!semantic->types.contains(type)) index.reject(concat("expected ", semantic->types, ", not ", quote(type)));
    if (count != vertices) index.reject(concat("has a count of ", count, ", but POSITION has ", vertices));
  }
}

}  // namespace

bool is_supported_extension(std::string_view name) { return std::ranges::contains(kSupportedExtensions, name); }

void check_version_and_extensions(const Field& root) {
  const Field asset = root["asset"];
  if (!asset) return root.reject("this is JSON, but not a glTF model: it has no \"asset\"");
  const std::string_view version = text(asset["version"]);
  const std::string_view needed = version.starts_with("2.") ? text(asset["minVersion"], "2.0") : version;
  if (needed != "2.0") root.reject(concat("this is glTF version ", quote(needed), "; export it as glTF 2.0"));

  for (const Field& extension : root["extensionsRequired"].elements(kMaxGltfEntries)) {
    if (is_supported_extension(text(extension))) continue;
    root.reject(concat("the model requires the extension ", quote(text(extension)),
                       ", which is not supported; export it without"));
  }
}

void check_textures(const Field& root, Buffers& buffers) {
  const std::vector<Field> images = root["images"].elements(kMaxGltfEntries);
  const std::set<size_t> drawn = drawn_images(root, images.size());
  size_t pixels = 0;
  for (const size_t index : drawn) {
    const Field& image = images[index];
    const ByteView bytes = buffers.images()[index];
    if (!buffers.reserve(image, bytes.size())) return;
    const std::string texture = concat("the texture ", quote(name_of(image, index)));
    if (is_ktx2(bytes)) continue;
    const std::optional header = read_picture_header(bytes);
    if (!header) return image.reject(concat(texture, " is not a PNG, JPEG, WebP, AVIF or KTX2 image"));
    if (std::max(header->width, header->height) > kMaxTextureSidePixels) {
      image.reject(concat(texture, " is ", header->width, " × ", header->height, " px; the limit is ",
                          kMaxTextureSidePixels, " px a side"),
                   ErrorCode::Limit);
    }
    pixels += header->width * header->height;
    within_limit(image, pixels, kMaxTotalTexturePixels, "texture pixels");
  }
}

void check_material_textures(const Field& root) {
  const std::vector<Field> textures = objects(root["textures"], kMaxGltfEntries, "textures");
  const std::vector<Field> materials = objects(root["materials"], kMaxModelMaterials, "materials");
  std::set<size_t> used;
  for (const Field& mesh : objects(root["meshes"], kMaxGltfEntries, "meshes")) {
    for (const Field& primitive : objects(mesh["primitives"], kMaxGltfEntries, "draws")) {
      if (primitive["material"]) used.insert(whole(primitive["material"]));
    }
  }
  for (const size_t index : used) {
    if (index < materials.size()) check_texture_references(materials[index], textures);
  }
}

void check_vertex_attributes(const Field& root) {
  const std::vector<Field> accessors = objects(root["accessors"], kMaxGltfEntries, "accessors");
  for (const Field& mesh : objects(root["meshes"], kMaxGltfEntries, "meshes")) {
    for (const Field& primitive : objects(mesh["primitives"], kMaxGltfEntries, "draws")) {
      const Field attributes = primitive["attributes"];
      if (!attributes["POSITION"]) continue;
      const size_t vertices = whole(entry(attributes["POSITION"], accessors)["count"]);
      check_set(attributes, vertices, accessors);
      for (const Field& target : objects(primitive["targets"], kMaxGltfEntries, "morph targets")) {
        check_set(target, vertices, accessors);
      }
    }
  }
}

}  // namespace dw::gltf
