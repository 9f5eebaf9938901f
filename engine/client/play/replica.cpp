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
    stale.belongings |= std::holds_alternative<ItemState>(row.value) || std::holds_alternative<Loadout>(row.value);
    if (row.is_erased && std::holds_alternative<Spawned>(row.value)) movement_.forget(row.key.object);
  }
  return stale;
}

void Replica::finish_rows() {
  if (incoming_) state_ = *std::exchange(incoming_, std::nullopt);
}

void Replica::apply(const Moved& moved, bool is_of_shown) {
  DW_CHECK(shown_ || !is_of_shown);
  for (const Track& track : moved.movement.tracks) put_sorted(movement_.tracks, track);
  for (const PropState& prop : moved.movement.props) {
    put_sorted(movement_.props, prop);
    if (is_of_shown) shown_->place.update(prop);
  }
}

std::unique_ptr<Replica::Shown> Replica::show(Staged revision) {
  LivePlace place(*revision.content, revision.place(), state_, movement_);
  return std::exchange(shown_, std::make_unique<Shown>(std::move(revision), std::move(place)));
}

}  // namespace dw
