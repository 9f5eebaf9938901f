#include <algorithm>
#include <cmath>
#include <set>

#include <assimp/scene.h>

#include "import/files/file_set.h"
#include "import/files/file_type.h"
#include "import/gltf/losses.h"
#include "import/images/decode.h"
#include "import/models/gltf_writer.h"

namespace dw {
namespace {

float share(float number) { return std::isfinite(number) ? std::clamp(number, 0.0F, 1.0F) : 0; }

class MaterialWriter {
 public:
  MaterialWriter(const aiScene& scene, GltfOutput& out) : scene_(scene), out_(out) {}

  json::object write(const aiMaterial& material) {
    taken_.clear();
    const std::string name = to_text(material.GetName());
    json::object surface;
    json::object written{{"name", name}};
    const bool has_map = take(material, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}, surface, "baseColorTexture");
    const bool has_glow =
        take(material, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}, written, "emissiveTexture");
    take(material, {aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS}, written, "normalTexture");
    take(material, {aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP}, written, "occlusionTexture");
    // Blender writes a normal map to an OBJ as a bump map.
    const std::string bump = to_lower(file_of(material, aiTextureType_HEIGHT));
    if (!written.contains("normalTexture") && (bump.contains("nor") || bump.contains("nrm") || bump.contains("_n.")))
      take(material, {aiTextureType_HEIGHT}, written, "normalTexture");

    // In these formats a map takes the place of its colour, and does not multiply it.
    aiColor3D color(1, 1, 1);
    aiColor3D glow(has_glow ? 1 : 0);
    if (!has_map && material.Get(AI_MATKEY_BASE_COLOR, color) != AI_SUCCESS)
      material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    if (!has_glow) material.Get(AI_MATKEY_COLOR_EMISSIVE, glow);
    float opacity = 1;
    float metalness = 0;
    float shininess = 0;
    material.Get(AI_MATKEY_OPACITY, opacity);
    material.Get(AI_MATKEY_METALLIC_FACTOR, metalness);
    material.Get(AI_MATKEY_SHININESS, shininess);
    // The GGX lobe that is as wide as this Phong highlight.
    float roughness = std::pow(2 / (std::max(shininess, 0.0F) + 2), 0.25F);
    material.Get(AI_MATKEY_ROUGHNESS_FACTOR, roughness);
    // Exporters write zero for a material that says nothing of it.
    if (share(opacity) == 0) opacity = 1;

    surface["baseColorFactor"] = json::array{share(color.r), share(color.g), share(color.b), share(opacity)};
    surface["metallicFactor"] = share(metalness);
    surface["roughnessFactor"] = share(roughness);
    written["pbrMetallicRoughness"] = std::move(surface);
    written["emissiveFactor"] = json::array{share(glow.r), share(glow.g), share(glow.b)};
    if (taken_.contains(file_of(material, aiTextureType_OPACITY))) written["alphaMode"] = "MASK";
    if (opacity < 1) written["alphaMode"] = "BLEND";
    warn_of_other_maps(material, name);
    return written;
  }

 private:
  static std::string file_of(const aiMaterial& material, aiTextureType type, unsigned layer = 0) {
    aiString file;
    return material.GetTexture(type, layer, &file) == AI_SUCCESS ? to_text(file) : "";
  }

  /// Puts the first of these maps that the material has under `key`.
  bool take(const aiMaterial& material, std::initializer_list<aiTextureType> types, json::object& owner,
            std::string_view key) {
    for (const aiTextureType type : types) {
      const std::string file = file_of(material, type);
      if (file.empty()) continue;
      taken_.insert(file);
      const auto [known, is_new] = textures_.try_emplace(file);
      if (is_new) known->second = add_texture(file);
      if (!known->second) return false;
      int set = 0;
      material.Get(AI_MATKEY_UVWSRC(type, 0), set);
      owner[key] = json::object{{"index", *known->second}, {"texCoord", std::clamp(set, 0, 3)}};
      return true;
    }
    return false;
  }

  std::optional<size_t> add_texture(const std::string& file) {
    json::object image{{"uri", file}};
    if (const aiTexture* inside = scene_.GetEmbeddedTexture(file.c_str())) {
      const std::string name = path_of(inside->mFilename.length > 0 ? to_text(inside->mFilename) : file).filename();
      // Without a height, it is a file of that many bytes.
      const ByteView bytes(reinterpret_cast<const uint8_t*>(inside->pcData), inside->mHeight == 0 ? inside->mWidth : 0);
      const std::optional header = read_picture_header(bytes);
      if (!header) {
        out_.warnings.push_back(
            concat("it is drawn without ", quote(name), ", which is ", describe_file(bytes), "; save that as PNG"));
        return std::nullopt;
      }
      image = {{"bufferView", out_.add_view(bytes)}, {"mimeType", header->mime_type}, {"name", name}};
    }
    return out_.add("textures", json::object{{"source", out_.add("images", std::move(image))}});
  }

  void warn_of_other_maps(const aiMaterial& material, std::string_view name) {
    std::vector<std::string> others;
    for (int number = aiTextureType_DIFFUSE; number <= AI_TEXTURE_TYPE_MAX; ++number) {
      const auto type = static_cast<aiTextureType>(number);
      for (unsigned layer = 0; layer < material.GetTextureCount(type); ++layer) {
        const std::string file = file_of(material, type, layer);
        if (!file.empty() && taken_.insert(file).second) others.push_back(path_of(file).filename());
      }
    }
    gltf::warn_of(
        out_.warnings,
        concat("the material ", quote(name), " is drawn with its colour, normal, glow and occlusion maps, and not"),
        others);
  }

  const aiScene& scene_;
  GltfOutput& out_;
  /// By their files.
  std::map<std::string, std::optional<size_t>> textures_;
  /// Of the material that is being written.
  std::set<std::string> taken_;
};

}  // namespace

std::map<unsigned, size_t> write_materials(const aiScene& scene, GltfOutput& out) {
  MaterialWriter writer(scene, out);
  std::map<unsigned, size_t> indices;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if (!indices.contains(mesh->mMaterialIndex))
      indices[mesh->mMaterialIndex] = out.add("materials", writer.write(*scene.mMaterials[mesh->mMaterialIndex]));
  }
  return indices;
}

}  // namespace dw
