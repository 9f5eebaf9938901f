#include "assets/asset.h"

#include <algorithm>

#include "assets/heightmap_asset.h"
#include "assets/image_asset.h"
#include "assets/model_asset.h"
#include "assets/script_asset.h"
#include "assets/sound_asset.h"
#include "core/limits.h"
#include "reflect/type_info.h"

namespace dw {

std::span<const AssetType> asset_types() {
  using enum Delivery;
  static constexpr AssetType kTypes[] = {
      {AssetKind::Model, "model", "models", kMaxModels, WithPlace, kModelExtensions, describe_models, load_model},
      {AssetKind::Script, "script", "scripts", kMaxScripts, Never, kScriptExtensions, describe_scripts, load_script},
      {AssetKind::Image, "image", "images", kMaxImages, WithPlace, kImageExtensions, describe_images, load_image},
      {AssetKind::Sound, "sound", "sounds", kMaxSounds, WithCatalog, kSoundExtensions, describe_sounds, load_sound},
      {AssetKind::Heightmap, "heightmap", "heightmaps", kMaxHeightmaps, WithPlace, kHeightmapExtensions,
       describe_heightmaps, load_heightmap},
  };
  static_assert(std::size(kTypes) == kAssetKindCount);
  return kTypes;
}

const AssetType* find_type_of_file(std::string_view file) {
  const auto ends_it = [name = to_lower(file)](std::string_view extension) { return name.ends_with(extension); };
  for (const AssetType& type : asset_types()) {
    if (std::ranges::any_of(type.extensions, ends_it)) return &type;
  }
  return nullptr;
}

std::string_view stem_of_file(std::string_view file) {
  std::string_view name = file.substr(file.find_last_of("/\\") + 1);
  while (find_type_of_file(name)) name = name.substr(0, name.rfind('.'));
  return name;
}

const AssetType* find_asset_type(std::string_view name) {
  const auto found = std::ranges::find(asset_types(), name, &AssetType::name);
  return found == asset_types().end() ? nullptr : &*found;
}

Type<Digest> digest_type() {
  const auto parse = [](const Field& field) {
    const std::optional<Digest> digest = Digest::from_hex(field.name());
    if (!digest) field.reject("expected 64 lowercase hexadecimal digits");
    return digest.value_or(Digest{});
  };
  return parsed_by(parse, {.keywords = {{"type", "string"}, {"pattern", "^[0-9a-f]{64}$"}}});
}

std::vector<std::pair<AssetKind, json::object*>> asset_entries_in(json::value& world) {
  std::vector<std::pair<AssetKind, json::object*>> entries;
  for (const AssetType& type : asset_types()) {
    json::value* list = world.is_object() ? world.get_object().if_contains(type.list) : nullptr;
    if (!list || !list->is_array()) continue;
    for (json::value& entry : list->get_array()) {
      if (entry.is_object()) entries.emplace_back(type.kind, &entry.get_object());
    }
  }
  return entries;
}

TypeInfo describe_asset_list(AssetKind kind, std::string_view title, std::string_view description,
                             std::string_view file_description, const Type<AssetEntry>& more) {
  Type<AssetEntry> entry =
      record<AssetEntry>(
          {
              required(key("id", &AssetEntry::id, types::id(), "Id", "What the rest of the world calls it.")),
              key("file", &AssetEntry::file, types::name(), "File", file_description),
              key("sha256", &AssetEntry::hash, digest_type(), "SHA-256",
                  "A file that the server already holds. Beside a file, that file's own hash."),
              more,
          })
          .named(type_of(kind).name)
          .titled(more.info.title, more.info.description)
          .with("anyOf", R"([{"required": ["file"]}, {"required": ["sha256"]}])")
          .checked([](const Field& field, const AssetEntry& read) {
            if (!read.file && !read.hash) field.reject("expected either \"file\" or \"sha256\"");
          });
  return types::list(std::move(entry), type_of(kind).max_count).titled(title, description).with("default", "[]").info;
}

}  // namespace dw
