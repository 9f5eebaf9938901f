#pragma once

#include <string>
#include <vector>

#include "content/content.h"

namespace dw {

/// When an entity last changed, in its room's count of changes. Zero for one that never has.
using EntityRevision = uint64_t;

struct ItemState {
  std::string id;
  /// Zero while it lies in its place.
  PlayerId owner{};
  EntityRevision revision = 0;

  bool operator==(const ItemState&) const = default;
};

struct Loadout {
  PlayerId id{};
  /// Ids of the items carried.
  std::vector<std::string> equipped;
  EntityRevision revision = 0;

  bool operator==(const Loadout&) const = default;
};

/// Who has what. A refused change leaves it as it was.
struct Belongings {
  EntityRevision changes = 0;
  /// Both sorted by id, and only for what has ever changed.
  std::vector<ItemState> items;
  std::vector<Loadout> loadouts;

  bool operator==(const Belongings&) const = default;

  PlayerId owner_of(std::string_view item) const;
  EntityRevision item_revision(std::string_view item) const;
  EntityRevision loadout_revision(PlayerId player) const;
  bool has_items(PlayerId player) const;
  bool is_equipped(PlayerId player, std::string_view item) const;
  /// The attachments that the player's equipment binds.
  std::vector<std::string> attachments_of(const Content& content, PlayerId player) const;

  Result<> take(const Item& item, PlayerId player);
  /// Carries or stows. Carrying replaces what the slot held.
  Result<> equip(const Content& content, const Item& item, PlayerId player, bool carried);
  /// Everything that the player owns goes back to its place, unequipped.
  void return_items(PlayerId player);

  /// Every owned item exists, and every loadout is legal, under this content.
  Result<> check_against(const Content& content) const;
  /// Forgets the unowned items that this content lacks.
  void drop_unknown(const Content& content);
};

/// The nearest unowned item that a traveler can reach, or null.
const Item* nearest_item(const Content& content, const Belongings& belongings, std::string_view place, Vec3 center);

}  // namespace dw
