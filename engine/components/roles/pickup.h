#pragma once

#include "components/object.h"

namespace dw {

struct Equipment {
  std::string slot;
  std::string attachment;
  std::string name;

  bool operator==(const Equipment&) const = default;
};

/// A pickup's id is its object's; an object with no pieces or light of its own shows the item's attachment.
struct Item {
  std::string id;
  std::string name;
  /// Empty for one that can only be given.
  std::string place;
  float reach = kUsualReach;
  std::optional<Equipment> equipment;
  /// It stays with an owner who is away.
  bool keep = false;
  /// Each player has a count of it, and keeps that.
  bool stackable = false;
  /// In a world that has trading.
  bool tradable = true;

  bool operator==(const Item&) const = default;
  /// Of an entry of the world's `items`.
  static Type<Item> type();
};

struct Pickup {
  uint32_t object = 0;
  /// Without its place.
  Item item;

  static Declaration<Pickup> declare();
  void attach(const Owner& owner) { item.id = owner.object.id; }
};

}  // namespace dw
