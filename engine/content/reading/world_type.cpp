#include "content/reading/world_type.h"

#include "components/characters/avatar_keys.h"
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

constexpr std::string_view kViews[] = {"third", "first"};

/// Only checked here: a player's page takes it from the manifest. The limits are those of web/bridge/look.ts.
struct FirstLook {
  float distance = 4.5F;
  float pitch = 17;
  uint32_t view = 0;
  bool can_switch = true;

  static const Type<FirstLook>& type() {
    static const Type<FirstLook> declared =
        record<FirstLook>(
            {key("distance", &FirstLook::distance, number({1.5, 10}, "m"), "Distance", "From the traveler."),
             key("pitch", &FirstLook::pitch, number({-30, 70}, "°"), "Pitch", "How far it looks down."),
             key("view", &FirstLook::view, choice<uint32_t>("view", kViews), "View", "In third person, or in first."),
             key("switch", &FirstLook::can_switch, flag(), "Players may switch", "Between those two.")})
            .titled("Camera", "How a player's camera begins. They can turn it and zoom.");
    return declared;
  }
};

Type<Content> asset_keys() {
  Type<Content> keys;
  for (const AssetType& type : asset_types())
    keys.info.add_key({type.list, std::make_shared<const TypeInfo>(type.describe())});
  return keys;
}

const Type<Avatar>& avatar_type() {
  static const Type<Avatar> type = AvatarKeys::listed_type();
  return type;
}

void read_characters(const Field& world, Content& content) {
  ReadScope& scope = world.scope();
  const std::vector<Field> listed = world["avatars"].elements(kMaxAvatars);
  if (!content.rig && (!listed.empty() || content.takes_uploads))
    return world[listed.empty() ? "avatarUploads" : "avatars"].reject("needs the world to have a \"traveler\"");
  scope.graph = content.rig ? content.rig->lent_graph() : nullptr;
  for (const Field& field : listed) {
    if (!scope.worn || scope.worn->contains(field["id"].id())) content.avatars.push_back(avatar_type().read(field));
    const std::string id = field["id"].id();
    content.avatar_choices.push_back({id, field["name"].name(id)});
  }
  check_unique_ids(world["avatars"], content.avatar_choices);
  if (!world.ok()) return;
  const bool has_avatars = !listed.empty() || content.takes_uploads;
  if (auto cues = CueSet::read(world, content.rig ? &*content.rig : nullptr, content.actions, has_avatars))
    content.cues = std::move(cues);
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
                              "The name of this version: text or a whole number.")),
                 required(
                     key("entry", &Content::entry, reference("place"), "Entry", "The place where travelers start.")),
                 asset_keys(),
                 key("traveler", &Content::rig, Rig::type()),
                 unread_key<Content>("avatars", list(avatar_type(), kMaxAvatars).with("default", "[]"), "Avatars",
                                     "What players can choose, beside the traveler."),
                 key("avatarUploads", &Content::takes_uploads, flag(), "Players' own avatars",
                     "Lets players upload a humanoid of their own, which everyone near them sees."),
                 Type<Content>{CueSet::keys()},
                 key("movement", &Content::mobility, Mobility::type()),
                 unread_key<Content>("camera", FirstLook::type()),
                 key("actions", &Content::actions, GameAction::list_type()),
                 key("solo", &Content::shares_scripts, flag(), "Solo play with scripts",
                     "Lets players download its scripts, and so play it alone. A world without scripts always can be."),
                 key("trading", &Content::has_trading, flag(), "Trading",
                     "Lets players trade items with each other, but for those that are not tradable."),
                 key("voice", &Content::has_voice, flag(), "Voice",
                     "Lets players talk, once they turn a microphone on."),
                 key("voiceRange", &Content::voice_range, number({2, 200}, "m"), "Range of a voice",
                     "How far away a voice has faded to nothing."),
                 key("flags", &Content::flags, flags_type(), "Flags", "The story's flags. Each starts unset."),
                 key("items", &Content::items, list(Item::type(), kMaxItems), "Items",
                     "Items that lie nowhere, and can only be given."),
                 unread_key<Content>("prefabs", list(prefab_type(), kMaxPrefabs).with("default", "[]"), "Prefabs",
                                     "Groups of objects that can be placed many times."),
                 required(unread_key<Content>("places", at_least(1, "place", list(place_type(), kMaxPlaces)), "Places",
                                              "Its scenes.")),
             })
      .titled("Darkwind world", "A world in format 1. Units are metres, seconds and degrees, and +Y is up.")
      .checked([](const Field& field, Content& content) {
        field["$schema"].name("");
        if (field["camera"]) FirstLook::type().read(field["camera"]);
        read_characters(field, content);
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
  visit_references(type, value, [&](const TypeInfo& reference, const json::value& id) {
    const AssetType* asset = find_asset_type(reference.reference);
    if (asset && asset->delivery == Delivery::WithPlace) names.emplace(asset->kind, id.get_string());
  });
  return names;
}

}  // namespace dw
