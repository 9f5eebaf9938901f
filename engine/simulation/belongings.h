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
  /// It is neither owned nor in its place.
  bool used_up = false;
  /// The place in which its owner was given it. Empty if it was picked up.
  std::string given_in{};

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
  /// It can be taken or given.
  bool is_free(std::string_view item) const;
  EntityRevision loadout_revision(PlayerId player) const;
  bool is_equipped(PlayerId player, std::string_view item) const;
  /// The attachments that the player's equipment binds.
  std::vector<std::string> attachments_of(const Content& content, PlayerId player) const;

  Result<> take(const Item& item, PlayerId player, std::string given_in = {});
  /// Carries or stows. Carrying replaces what the slot held.
  Result<> equip(const Content& content, const Item& item, PlayerId player, bool carried);
  /// Takes the item from its owner, if it has one.
  void release(const std::string& item, bool used_up);
  /// What the player owns goes back to its place, unequipped, unless it is authored to stay.
  void return_items(const Content& content, PlayerId player);
  /// Those for whom return_items() would do something, in order.
  std::vector<PlayerId> borrowers(const Content& content) const;

  /// Every owned item exists, and every loadout is legal, under this content.
  Result<> check_against(const Content& content) const;
};

}  // namespace dw
