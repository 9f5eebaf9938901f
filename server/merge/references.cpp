#include "merge/references.h"

#include <algorithm>
#include <ranges>

namespace dw {
namespace {

using enum Scope;

/// The keys that docs/world.schema.json marks with `x-ref`, but for those that name something within a model.
constexpr std::pair<std::string_view, Scope> kReferringKeys[] = {
    {"parent", Entity},   {"item", Entity},    {"carried", Entity}, {"door", Entity},
    {"platform", Entity}, {"spawned", Entity}, {"give", Entity},    {"consume", Entity},
    {"restore", Entity},  {"spawn", Entity},   {"despawn", Entity}, {"entry", Place},
    {"place", Place},     {"model", Model},    {"flag", Flag},      {"attachment", Attachment},
};

}  // namespace

Name name_of(const EntityId& entity) {
  return {entity.kind == EntityKind::Place ? Place : entity.kind == EntityKind::Model ? Model : Entity, entity.id};
}

std::set<Name> names_in(const Outline& world) {
  std::set<Name> names;
  for (const EntityId& entity : world.entities | std::views::keys) {
    if (entity.kind != EntityKind::World) names.insert(name_of(entity));
  }
  const auto add_list = [&](Scope scope, std::string_view list, std::string_view id_in_entry) {
    const auto entries = world.entities.at({}).try_at_pointer(list);
    if (!entries || !entries->is_array()) return;
    for (const json::value& entry : entries->get_array()) {
      const auto id = entry.try_at_pointer(id_in_entry);
      if (id && id->is_string()) names.insert({scope, std::string(id->get_string())});
    }
  };
  add_list(Flag, "/flags", "");
  add_list(Attachment, "/traveler/attachments", "/id");
  return names;
}

std::optional<Scope> scope_of_key(std::string_view key) {
  const auto found = std::ranges::find(kReferringKeys, key, &std::pair<std::string_view, Scope>::first);
  return found == std::end(kReferringKeys) ? std::nullopt : std::optional(found->second);
}

}  // namespace dw
