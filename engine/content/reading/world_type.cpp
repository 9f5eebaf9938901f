#include "content/reading/world_type.h"

#include "content/reading/read_place.h"
#include "core/check.h"

namespace dw {
namespace {

using namespace types;

Type<std::string> release_type() {
  const auto parse = [](const Field& field) -> std::string {
    if (!field.value().is_number()) return field.id();
    const auto number = field.value().to_number<double>();
    if (number == std::floor(number) && std::abs(number) < 1e15) return concat(static_cast<int64_t>(number));
    field.reject("expected a whole number, or text in quotes");
    return {};
  };
  const json::object whole{{"type", "integer"}, {"minimum", -999'999'999'999'999}, {"maximum", 999'999'999'999'999}};
  return parsed_by(parse, {.keywords = {{"anyOf", json::array{id().info.keywords, whole}}}});
}

Type<std::vector<std::string>> flags_type() {
  return list(id().titled("Flag", "What conditions and effects call it."), kMaxFlags)
      .with("uniqueItems", "true")
      .checked([](const Field& list, std::vector<std::string>& flags) {
        std::set<std::string> seen;
        for (const Field& field : list.elements(kMaxFlags)) {
          if (!seen.insert(field.id()).second) field.reject(concat(quote(field.id()), " is used twice"));
        }
        std::ranges::sort(flags);
      });
}

Type<Content> asset_keys() {
  Type<Content> keys;
  for (const AssetType& type : asset_types())
    keys.info.add_key({type.list, std::make_shared<const TypeInfo>(type.describe())});
  return keys;
}

Type<Content> declare_world() {
  const Type<int> format{{.keywords = {{"const", kWorldFormat}}}};
  return record<Content>(
             {
                 unread_key<Content>("$schema", name(), "Schema",
                                     "Where a text editor finds this schema. Darkwind ignores it."),
                 required(unread_key<Content>("format", format, "Format", "The version of the format.")),
                 required(
                     key("id", &Content::id, id(), "Id", "The world's identity. It cannot change in a running room.")),
                 required(key("title", &Content::title, name(), "Title", "Shown to players.")),
                 required(key("release", &Content::release, release_type(), "Release",
                              "Text or a whole number. It cannot change in a running room.")),
                 required(
                     key("entry", &Content::entry, reference("place"), "Entry", "The place where travelers start.")),
                 asset_keys(),
                 key("traveler", &Content::rig, Rig::type()),
                 key("flags", &Content::flags, flags_type(), "Flags", "The story's flags. Each starts unset."),
                 key("items", &Content::items, list(Item::type(), kMaxItems), "Items",
                     "Items that lie nowhere, and can only be given."),
                 required(unread_key<Content>("places", at_least(1, "place", list(place_type(), kMaxPlaces)), "Places",
                                              "Its scenes.")),
             })
      .titled("Darkwind world", "A world in format 1. Units are metres, seconds and degrees, and +Y is up.")
      .checked([](const Field& field, Content& content) {
        field["$schema"].name("");
        std::ranges::sort(content.items, {}, &Item::id);
      });
}

}  // namespace

const Type<Content>& world_type() {
  static const Type<Content> type = declare_world();
  return type;
}

const TypeInfo& world_key_type(std::string_view name) {
  const std::vector<KeyInfo>& keys = world_type().info.keys;
  const auto found = std::ranges::find(keys, name, &KeyInfo::name);
  DW_CHECK(found != keys.end());
  return *found->type;
}

std::set<AssetName> assets_named_in(const TypeInfo& type, const json::value& value) {
  std::set<AssetName> names;
  visit_references(type, value, [&](std::string_view kind, const json::value& id) {
    if (const AssetType* asset = find_asset_type(kind)) names.emplace(asset->kind, id.get_string());
  });
  return names;
}

}  // namespace dw
