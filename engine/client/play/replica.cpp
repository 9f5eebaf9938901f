#include "client/play/replica.h"

#include "core/check.h"
#include "simulation/motion/live_places.h"

namespace dw {

Replica::Stale Replica::apply(const Rows& rows) {
  if (rows.is_first_page) incoming_.emplace();
  Stale stale;
  for (const Row& row : rows.rows) {
    const Row replaced = (incoming_ ? *incoming_ : state_).apply(row);
    if (incoming_ || !shown_) continue;
    const Staged& revision = shown_->revision;
    for (const Row* version : {&replaced, &row}) {
      stale.place |= std::ranges::contains(places_following(*revision.content, *version), revision.offer.place);
    }
    stale.looks |= std::holds_alternative<Showing>(row.value) || std::holds_alternative<Look>(row.value) ||
                   std::holds_alternative<Badge>(row.value);
    stale.belongings |= std::holds_alternative<ItemState>(row.value) || std::holds_alternative<Loadout>(row.value);
    if (row.is_erased && std::holds_alternative<Spawned>(row.value)) movement_.forget(row.key.object);
  }
  return stale;
}

void Replica::finish_rows() {
  if (incoming_) state_ = *std::exchange(incoming_, std::nullopt);
}

bool Replica::apply(const Moved& moved, bool is_of_shown) {
  DW_CHECK(shown_ || !is_of_shown);
  for (const Track& track : moved.movement.tracks) put_sorted(movement_.tracks, track);
  for (const PropState& prop : moved.movement.props) {
    put_sorted(movement_.props, prop);
    if (is_of_shown) shown_->place.update(prop);
  }
  bool is_stale = !moved.movement.tracks.empty();
  for (const Course& course : moved.movement.courses) {
    put_sorted(movement_.courses, course);
    // An NPC is not solid, so nothing that was predicted depends on it.
    if (is_of_shown) is_stale |= !shown_->place.find_npc(course.id) || !shown_->place.update(course);
  }
  return is_of_shown && is_stale;
}

std::unique_ptr<Replica::Shown> Replica::show(Staged revision, PlayerId viewer) {
  LivePlace place(*revision.content, revision.place(), state_, movement_, viewer);
  return std::exchange(shown_, std::make_unique<Shown>(std::move(revision), std::move(place)));
}

}  // namespace dw
