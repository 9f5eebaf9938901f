#include "simulation/belongings.h"

#include <set>

#include "core/limits.h"
#include "core/sorted.h"

namespace dw {
namespace {

Result<> check_loadout(const Content& content, const std::vector<std::string>& equipped) {
  if (equipped.size() > kMaxEquippedSlots) {
    return fail(ErrorCode::Limit, "a traveler carries at most ", kMaxEquippedSlots, " things");
  }
  std::vector<const Item*> earlier;
  for (const std::string& id : equipped) {
    const Item* item = content.find_item(id);
    if (!item || !item->equipment) return fail(ErrorCode::Invalid, quote(id), " is not equipment");
    for (const Item* other : earlier) {
      if (other->equipment->slot == item->equipment->slot) {
        return fail(ErrorCode::Invalid, quote(other->id), " and ", quote(id), " share a slot");
      }
      if (other->equipment->attachment == item->equipment->attachment) {
        return fail(ErrorCode::Invalid, quote(other->id), " and ", quote(id), " share an attachment");
      }
    }
    earlier.push_back(item);
  }
  return {};
}

}  // namespace

PlayerId Belongings::owner_of(std::string_view item) const {
  const ItemState* state = find_sorted(items, item);
  return state ? state->owner : PlayerId{};
}

bool Belongings::is_free(std::string_view item) const {
  const ItemState* state = find_sorted(items, item);
  return !state || (state->owner == PlayerId{} && !state->used_up);
}

EntityRevision Belongings::loadout_revision(PlayerId player) const {
  const Loadout* loadout = find_sorted(loadouts, player);
  return loadout ? loadout->revision : 0;
}

bool Belongings::is_equipped(PlayerId player, std::string_view item) const {
  const Loadout* loadout = find_sorted(loadouts, player);
  return loadout && std::ranges::contains(loadout->equipped, item);
}

std::vector<std::string> Belongings::attachments_of(const Content& content, PlayerId player) const {
  std::vector<std::string> attachments;
  const Loadout* loadout = find_sorted(loadouts, player);
  if (!loadout) return attachments;
  for (const std::string& id : loadout->equipped) {
    const Item* item = content.find_item(id);
    if (item && item->equipment) attachments.push_back(item->equipment->attachment);
  }
  return attachments;
}

Result<> Belongings::take(const Item& item, PlayerId player, std::string given_in) {
  if (!is_free(item.id)) return fail(ErrorCode::Conflict, "someone already has the ", item.name);
  put_sorted(items, {.id = item.id, .owner = player, .revision = ++changes, .given_in = std::move(given_in)});
  return {};
}

Result<> Belongings::equip(const Content& content, const Item& item, PlayerId player, bool carried) {
  if (owner_of(item.id) != player) return fail(ErrorCode::Invalid, "you do not have the ", item.name);
  if (!item.equipment) return fail(ErrorCode::Invalid, "the ", item.name, " cannot be carried");

  const Loadout* before = find_sorted(loadouts, player);
  std::vector<std::string> equipped = before ? before->equipped : std::vector<std::string>();
  std::erase_if(equipped, [&](const std::string& id) {
    return id == item.id || (carried && content.find_item(id)->equipment->slot == item.equipment->slot);
  });
  if (carried) equipped.push_back(item.id);
  DW_TRY(check_loadout(content, equipped));
  put_sorted(loadouts, {player, std::move(equipped), ++changes});
  return {};
}

void Belongings::release(const std::string& item, bool used_up) {
  const PlayerId owner = owner_of(item);
  Loadout* loadout = find_sorted(loadouts, owner);
  if (loadout && std::erase(loadout->equipped, item) > 0) loadout->revision = ++changes;
  put_sorted(items, {item, PlayerId{}, ++changes, used_up});
  if (!std::ranges::contains(items, owner, &ItemState::owner)) erase_sorted(loadouts, owner);
}

void Belongings::return_items(const Content& content, PlayerId player) {
  for (const ItemState& item : items) {
    if (item.owner == player && !content.find_item(item.id)->keep) release(item.id, false);
  }
}

std::vector<PlayerId> Belongings::borrowers(const Content& content) const {
  std::set<PlayerId> players;
  for (const ItemState& item : items) {
    if (item.owner != PlayerId{} && !content.find_item(item.id)->keep) players.insert(item.owner);
  }
  return {players.begin(), players.end()};
}

Result<> Belongings::check_against(const Content& content) const {
  for (const ItemState& item : items) {
    if (item.owner != PlayerId{} && !content.find_item(item.id)) {
      return fail(ErrorCode::Incompatible, "the item ", quote(item.id), " cannot be removed while someone holds it");
    }
  }
  for (const Loadout& loadout : loadouts) {
    for (const std::string& id : loadout.equipped) {
      if (owner_of(id) != loadout.id) return fail(ErrorCode::Corrupt, quote(id), " is carried, but not by its owner");
    }
    if (const Result<> legal = check_loadout(content, loadout.equipped); !legal) {
      return fail(ErrorCode::Incompatible, "what someone carries must stay legal to carry: ", legal.error().message);
    }
  }
  return {};
}

}  // namespace dw
