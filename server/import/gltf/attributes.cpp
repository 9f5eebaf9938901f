#include "import/gltf/attributes.h"

#include <algorithm>

#include "import/limits.h"

namespace dw::gltf {
namespace {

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
