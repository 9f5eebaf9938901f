#pragma once

// Reads that take whatever a file has and refuse nothing, for what is only reported or passed on.

#include <set>

#include "reflect/json.h"

namespace dw::gltf {

/// Empty unless there is a list at that JSON pointer.
inline std::span<const json::value> list_at(const json::value& owner, std::string_view pointer) {
  const auto found = owner.try_at_pointer(pointer);
  if (!found || !found->is_array()) return {};
  return {found->get_array().data(), found->get_array().size()};
}

inline std::optional<size_t> index_at(const json::value& owner, std::string_view pointer, size_t count) {
  const auto found = owner.try_at_pointer(pointer);
  const double number = found && found->is_number() ? found->to_number<double>() : -1;
  return number >= 0 && number < static_cast<double>(count) ? std::optional(static_cast<size_t>(number)) : std::nullopt;
}

inline std::string text_at(const json::value& owner, std::string_view pointer, std::string_view otherwise = "") {
  const auto found = owner.try_at_pointer(pointer);
  const bool has_text = found && found->is_string() && !found->get_string().empty();
  return std::string(has_text ? std::string_view(found->get_string()) : otherwise);
}

/// Calls `visit(owner, key)` with each reference to a texture. In glTF and its extensions alike, their keys end in
/// "Texture".
template <class Value, class Visit>
void for_each_texture_reference(Value& owner, const Visit& visit) {
  if (!owner.is_object()) return;
  for (auto& member : owner.get_object()) {
    if (member.key().ends_with("Texture") && member.value().is_object()) {
      visit(member.value());
    } else if (member.key() != "extras") {
      for_each_texture_reference(member.value(), visit);
    }
  }
}

/// The indices of those that some mesh has.
inline std::set<size_t> materials_in_use(const json::value& root) {
  std::set<size_t> used;
  for (const json::value& mesh : list_at(root, "/meshes")) {
    for (const json::value& primitive : list_at(mesh, "/primitives")) {
      if (const std::optional material = index_at(primitive, "/material", list_at(root, "/materials").size()))
        used.insert(*material);
    }
  }
  return used;
}

}  // namespace dw::gltf
