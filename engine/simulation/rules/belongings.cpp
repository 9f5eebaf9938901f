#include "simulation/rules/belongings.h"

namespace dw {
namespace {

/// Of an item that its holder has lost.
void stow(Transaction& change, PlayerId holder, const std::string& item) {
  const State& state = change.state();
  const Loadout* before = state.find<Loadout>(of_player(holder));
  if (!before) return;
  // So that a room keeps no row for each player that it has ever had.
  if (state.items_held_by(holder).empty() && state.owned_by<Stack>(holder).empty())
    return change.erase<Loadout>(of_player(holder));
  if (Loadout loadout = *before; std::erase(loadout.equipped, item) > 0)
    change.put(of_player(holder), std::move(loadout));
}

}  // namespace

Result<> take_item(Transaction& change, const Item& item, PlayerId player, std::string given_in) {
  if (!is_free(change.state(), item.id)) return fail(ErrorCode::Conflict, "someone already has the ", item.name);
  change.put(of_object(item.id), ItemState{.holder = player, .given_in = std::move(given_in)});
  return {};
}

Result<> equip_item(const Content& content, Transaction& change, const Item& item, PlayerId player, bool carried) {
  if (count_of(content, change.state(), player, item.id) == 0)
    return fail(ErrorCode::Invalid, "you do not have the ", item.name);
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

  stow(change, holder, item);
}

bool give_items(Transaction& change, const Item& item, PlayerId player, uint32_t count, std::string given_in) {
  if (!item.stackable) return take_item(change, item, player, std::move(given_in)).has_value();
  const Stack* stack = change.state().find<Stack>(of_player(player, item.id));
  const uint32_t before = stack ? stack->count : 0;
  if (count > kMaxStack - std::min(before, kMaxStack)) return false;
  if (count > 0) change.put(of_player(player, item.id), Stack{before + count});
  return true;
}

bool use_up_items(Transaction& change, const Item& item, PlayerId player, uint32_t count) {
  if (count == 0) return true;
  if (!item.stackable) {
    if (count > 1 || holder_of(change.state(), item.id) != player) return false;
    return release_item(change, item.id, true), true;
  }
  const Stack* stack = change.state().find<Stack>(of_player(player, item.id));
  if (!stack || stack->count < count) return false;
  if (stack->count > count) return change.put(of_player(player, item.id), Stack{stack->count - count}), true;
  change.erase<Stack>(of_player(player, item.id));
  stow(change, player, item.id);
  return true;
}

std::vector<std::string> items_on_loan(const Content& content, const State& state, PlayerId player) {
  std::vector<std::string> ids;
  for (const std::string& id : state.items_held_by(player)) {
    if (const Item* item = content.find_item(id); item && !item->keep) ids.push_back(id);
  }
  return ids;
}

}  // namespace dw
