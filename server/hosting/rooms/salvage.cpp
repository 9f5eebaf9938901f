#include "hosting/rooms/salvage.h"

#include "core/sorted.h"
#include "simulation/migration.h"
#include "simulation/saves.h"

namespace dw {
namespace {

std::vector<std::string> salvage_belongings(Story& story, const Content& content) {
  Belongings& belongings = story.belongings;
  std::vector<std::string> lost;
  for (const ItemState& item : belongings.items) {
    if (item.owner == PlayerId{} || content.find_item(item.id)) continue;
    lost.push_back(item.id);
    story.forfeits.push_back({item.owner, item.id, item.given_in});
  }
  for (const std::string& item : lost) belongings.release(item, false);

  // What can no longer be carried, or carried together, stays in the satchel.
  for (const Loadout& before : std::vector(belongings.loadouts)) {
    find_sorted(belongings.loadouts, before.id)->equipped.clear();
    for (const std::string& id : before.equipped) {
      std::ignore = belongings.equip(content, *content.find_item(id), before.id, true);
    }
  }
  return lost;
}

/// Without the routes that they were phases of, tracks mean nothing. Platforms and doors follow the story afresh.
Movement salvage_movement(const SharedState& shared, const Content& content) {
  Movement kept;
  for (const PlaceEntry& entry : content.places) {
    const LivePlace place(content, *entry.place, shared.story, kept);
    for (const LiveProp& prop : place.props()) {
      const PropState* state = find_sorted(shared.movement.props, prop.id);
      if (!state || state->place != entry.id) continue;
      const BodyKey support = state->placement.support;
      if (support == BodyKey{} || place.find_body(support)) put_sorted(kept.props, *state);
    }
  }
  return kept;
}

/// Gives the items that were lost.
Result<std::vector<std::string>> carry_over(StoredRoom& stored, const Content& content) {
  if (stored.shared.empty()) return {};

  SharedState shared = DW_TRY(decode_shared_state(stored.shared));
  std::vector<std::string> lost = salvage_belongings(shared.story, content);
  std::erase_if(shared.story.spawned, [&](const Spawned& spawned) {
    const Mechanism* source = find_sorted(content.mechanisms, spawned.source);
    return !source || source->kind != Mechanism::Kind::Template;
  });
  shared.story = migrate_story(std::move(shared.story), content);
  shared.movement = salvage_movement(shared, content);
  stored.shared = encode_shared_state(shared);
  return lost;
}

}  // namespace

Result<Salvage> salvage(StoredRoom& stored, const Revision& revision, bool restart) {
  const RoomHead head = revision.head();
  Salvage salvaged;
  Journeys journeys = Journeys::Kept;
  if (restart) {
    journeys = Journeys::Restarted;
    stored.shared.clear();
  } else if (stored.head.document != head.document) {
    // An earlier revision may be as unreadable as the head. Entering finds a traveler free ground.
    journeys = Journeys::Rebased;
    salvaged.lost_items = DW_TRY(carry_over(stored, *revision.world->content));
  } else if (!stored.shared.empty()) {
    // The same document has been restored, so the state fits it, unless the state is what was broken.
    std::ignore = DW_TRY(decode_shared_state(stored.shared));
  }
  if (std::exchange(stored.head, head) != head || restart) {
    salvaged.commit = Commit{.epoch = stored.epoch++, .head = head, .shared = stored.shared, .journeys = journeys};
  }
  return salvaged;
}

}  // namespace dw
