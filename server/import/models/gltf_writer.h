#pragma once

#include <assimp/scene.h>

#include "import/import.h"
#include "reflect/json.h"

namespace dw {

/// A .glb in the making.
struct GltfOutput {
  json::object root;
  Bytes binary;
  Warnings warnings;

  /// Each gives the new entry's index.
  size_t add(std::string_view list, json::value entry);
  size_t add_view(ByteView bytes);
  size_t add_floats(std::span<const float> numbers, size_t width);
  size_t add_integers(std::span<const uint32_t> numbers, size_t width);
};

/// A file may name things in any encoding.
std::string to_text(const aiString& name);

/// Adds the materials that the scene's meshes have, with their textures. Gives the new index of each, by its old one.
std::map<unsigned, size_t> write_materials(const aiScene& scene, GltfOutput& out);

/// What Assimp has read, in triangles, lines and points. Its own exporter drops morph clips and lights.
Result<Bytes> write_gltf(const aiScene& scene);

}  // namespace dw
