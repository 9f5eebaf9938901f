#include "simulation/rules/belongings.h"

namespace dw {

Result<> take_item(Transaction& change, const Item& item, PlayerId player, std::string given_in) {
  if (!is_free(change.state(), item.id)) return fail(ErrorCode::Conflict, "someone already has the ", item.name);
  change.put(of_object(item.id), ItemState{.holder = player, .given_in = std::move(given_in)});
  return {};
}

Result<> equip_item(const Content& content, Transaction& change, const Item& item, PlayerId player, bool carried) {
  if (holder_of(change.state(), item.id) != player) return fail(ErrorCode::Invalid, "you do not have the ", item.name);
  if (!item.equipment) return fail(ErrorCode::Invalid, "the ", item.name, " cannot be carried");

  std::vector<const Item*> others = carried_by(content, change.state(), player);
  std::erase_if(others, [&](const Item* other) {
    return other->id == item.id || (carried && other->equipment->slot == item.equipment->slot);
  });
  if (carried && others.size() == kMaxEquippedSlots) {
    return fail(ErrorCode::Limit, "a traveler carries at most ", kMaxEquippedSlots, " things");
  }

  // What is dormant stays, and comes first, so that it yields to the rest when it wakes.
  const Loadout* before = change.state().find<Loadout>(of_player(player));
  Loadout loadout = before ? *before : Loadout();
  std::erase_if(loadout.equipped, [&](const std::string& id) { return content.find_item(id); });
  for (const Item* other : others) {
    if (carried && other->equipment->attachment == item.equipment->attachment) {
      return fail(ErrorCode::Invalid, quote(other->id), " and ", quote(item.id), " share an attachment");
    }
    loadout.equipped.push_back(other->id);
  }
  if (carried) loadout.equipped.push_back(item.id);
  change.put(of_player(player), std::move(loadout));
  return {};
}

void release_item(Transaction& change, const std::string& item, bool used_up) {
  const PlayerId holder = holder_of(change.state(), item);
  change.put(of_object(item), ItemState{.used_up = used_up});

  const Loadout* before = change.state().find<Loadout>(of_player(holder));
  if (!before) return;
  // So that a room keeps no row for each player that it has ever had.
  if (change.state().held_by<ItemState>(holder).empty()) return change.erase<Loadout>(of_player(holder));
  if (Loadout loadout = *before; std::erase(loadout.equipped, item) > 0)
    change.put(of_player(holder), std::move(loadout));
}

std::vector<std::string> items_on_loan(const Content& content, const State& state, PlayerId player) {
  std::vector<std::string> ids;
  for (const std::string& id : state.held_by<ItemState>(player)) {
    if (const Item* item = content.find_item(id); item && !item->keep) ids.push_back(id);
  }
  return ids;
}

}  // namespace dw
