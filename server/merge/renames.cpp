#include "merge/renames.h"

#include <algorithm>
#include <ranges>

namespace dw {
namespace {

/// Without its id and its place. A place has one for each thing in it.
json::object traits_of(const Outline& world, const EntityId& entity) {
  json::object traits = world.entities.at(entity).get_object();
  traits.erase("id");
  if (entity.kind == EntityKind::Prefab) return traits;
  for (const char* key : {"objects", "templates"}) traits.erase(key);
  traits.erase(kPlaceKey);
  if (entity.kind != EntityKind::Place) return traits;
  for (const EntityId& inside : world.contents_of(entity.id)) traits[concat("holds ", inside.id)] = true;
  return traits;
}

bool are_mostly_alike(const json::object& one, const json::object& other) {
  const auto equal = std::ranges::count_if(
      one, [&](const auto& field) { return other.contains(field.key()) && other.at(field.key()) == field.value(); });
  return 2 * static_cast<size_t>(equal) > std::max(one.size(), other.size());
}

using Marked = std::multimap<std::string, EntityId>;

bool has_one(const Marked& marked, const std::string& mark) {
  const auto [first, end] = marked.equal_range(mark);
  return first != end && std::next(first) == end;
}

/// Under each mark by which it might be recognised, the entities that `world` has and `other` lacks.
Marked mark_strays(const Outline& world, const std::set<Name>& other) {
  Marked marked;
  for (const auto& [list, ids] : world.lists) {
    for (size_t i = 0; i < ids.size(); ++i) {
      const EntityId entity{list.kind, ids[i]};
      if (other.contains(name_of(entity))) continue;
      const json::object traits = traits_of(world, entity);
      // Without a position, two objects are too easily alike.
      if (list.kind == EntityKind::Object && !traits.contains("position")) continue;
      const std::string kind = concat(name_of(list.kind), '\n');
      marked.emplace(concat('1', kind, canonical_json(traits)), entity);
      // Not the last spot, where whatever is added goes.
      if (i + 1 < ids.size()) marked.emplace(concat('2', kind, list.place, '\n', ids[i + 1]), entity);
      if (list.kind != EntityKind::Place) continue;
      for (const EntityId& inside : world.contents_of(entity.id)) marked.emplace(concat('3', inside.id), entity);
    }
  }
  return marked;
}

std::set<Name> references_in(const Outline& world) {
  std::set<Name> names;
  for (const json::value& fields : world.entities | std::views::values) {
    visit_references(world, fields, [&](std::string_view, IdScope scope, const json::string& id) {
      names.insert({scope, std::string(id)});
    });
  }
  return names;
}

}  // namespace

Renames find_renames(const Outline& base, const Outline& edited, const Outline& other) {
  const auto gone = mark_strays(base, names_in(edited));
  if (gone.empty()) return {};
  const std::set<Name> still_named = references_in(edited);
  const auto come = mark_strays(edited, names_in(base));
  const std::set<Name> taken = names_in(other);

  Renames renames;
  std::set<EntityId> matched;
  std::set<std::pair<EntityId, EntityId>> compared;
  for (const auto& [mark, before] : gone) {
    if (matched.contains(before) || !has_one(gone, mark) || !has_one(come, mark)) continue;
    const EntityId& after = come.find(mark)->second;
    if (taken.contains(name_of(after)) || still_named.contains(name_of(before))) continue;
    if (!compared.emplace(before, after).second) continue;
    if (!are_mostly_alike(traits_of(base, before), traits_of(edited, after))) continue;
    if (renames.emplace(name_of(after), before.id).second) matched.insert(before);
  }
  return renames;
}

Outline refiled(const Outline& world, const Renames& renames) {
  const auto id_for = [&](const Name& name) { return renames.contains(name) ? renames.at(name) : name.id; };
  const std::set<Name> names = names_in(world);
  Outline result;
  for (auto [entity, fields] : world.entities) {
    visit_references(world, fields, [&](std::string_view, IdScope scope, json::string& id) {
      const Name listed = listed_for({scope, std::string(id)}, [&](const Name& name) { return names.contains(name); });
      id.replace(0, listed.id.size(), id_for(listed));
    });
    result.entities.emplace(EntityId{entity.kind, id_for(name_of(entity))}, std::move(fields));
  }
  for (auto [list, ids] : world.lists) {
    for (std::string& id : ids) id = id_for(name_of(EntityId{list.kind, id}));
    result.lists.emplace(ListId{list.kind, id_for({"place", list.place})}, std::move(ids));
  }
  return result;
}

Renames own_ids(const Outline& world) {
  Renames renames;
  for (const auto& [entity, fields] : world.entities) {
    if (entity.kind == EntityKind::World) continue;
    if (const std::string_view id = fields.at("id").get_string(); id != entity.id) renames.emplace(name_of(entity), id);
  }
  return renames;
}

}  // namespace dw
