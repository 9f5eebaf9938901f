#pragma once

#include <map>
#include <vector>

#include "assets/asset.h"
#include "reflect/json.h"

namespace dw {

/// Each kind of asset is one, from FirstAsset on.
enum class EntityKind { World, FirstAsset, Item = FirstAsset + kAssetKindCount, Prefab, Place, Template, Object };

inline EntityKind entity_kind_of(AssetKind kind) {
  return static_cast<EntityKind>(std::to_underlying(EntityKind::FirstAsset) + std::to_underlying(kind));
}
/// Null for any other kind.
const AssetType* asset_type_of(EntityKind kind);

std::string_view name_of(EntityKind kind);

struct EntityId {
  EntityKind kind = EntityKind::World;
  /// Empty for the world.
  std::string id;

  auto operator<=>(const EntityId&) const = default;
};

/// The world's list of some kind of asset, of items, prefabs or places, or a place's list of templates or objects.
struct ListId {
  EntityKind kind;
  /// Empty for a list of the world's.
  std::string place;

  std::string_view key() const;
  EntityId owner() const;

  auto operator<=>(const ListId&) const = default;
};

/// The key under which an outline notes the place of an object or a template, so that a move is one more edit.
inline constexpr std::string_view kPlaceKey = "place";

/// A world document taken apart by id, so that its entities can be compared one by one.
struct Outline {
  /// Each is a JSON object, in which a list of further entities is left empty.
  std::map<EntityId, json::value> entities;
  /// The ids in each list, in the document's order.
  std::map<ListId, std::vector<std::string>> lists;

  /// Null if there is none.
  const json::value* find(const EntityId& entity) const;
  std::span<const std::string> ids_in(const ListId& list) const;
  /// The templates and objects of a place.
  std::vector<EntityId> contents_of(const std::string& place) const;
  /// An entity as a document has it, with all that is in it.
  json::value assemble(const EntityId& entity = {}) const;
};

/// The world need not be valid, as long as each entity has an id of its own.
Result<Outline> outline_world(const json::value& world);

/// The same of a document's text.
Result<Outline> outline_text(std::string_view document);

/// The list that an entity with these fields is in.
ListId list_of(EntityKind kind, const json::value& fields);

}  // namespace dw
