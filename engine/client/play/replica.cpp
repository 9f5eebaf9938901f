#include "client/play/replica.h"

#include "core/check.h"
#include "core/prefetch.h"

namespace dw {

Replica::Stale Replica::apply(const Rows& rows, bool is_of_shown) {
  if (rows.is_first_page) incoming_.emplace();
  Stale stale;
  for (const Row& row : rows.rows) {
    const Row replaced = (incoming_ ? *incoming_ : state_).apply(row);
    if (incoming_ || !shown_) continue;
    if (is_of_shown) shown_->place.follow(*shown_->revision.content, state_, movement_, replaced, row, stale.place);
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

Upheaval Replica::apply(const Moved& moved, bool is_of_shown) {
  DW_CHECK(shown_ || !is_of_shown);
  Upheaval upheaval;
  for (const Track& track : moved.movement.tracks) {
    if (!is_movement_shown_) put_sorted(movement_.tracks, track);
    if (is_of_shown) shown_->place.update(track, upheaval);
  }
  for (const PropState& prop : moved.movement.props) {
    if (!is_movement_shown_) put_sorted(movement_.props, prop);
    if (is_of_shown) shown_->place.update(prop);
  }
  for (const Course& course : moved.movement.courses) {
    put_sorted(movement_.courses, course);
    if (is_of_shown) shown_->place.update(course, upheaval);
  }
  return upheaval;
}

void Replica::set_movement(Movement movement) {
  movement_ = std::move(movement);
  is_movement_shown_ = false;
}

void Replica::move_props(const PropSamples& samples) {
  const bool is_first = prop_indices_.empty();
  prop_indices_.resize(samples.all().size());
  const auto move = [&](size_t lane) {
    const auto& [key, pose, tick] = samples.all()[lane];
    if (key != PropKey{}) shown_->place.move_prop(key, prop_indices_[lane], pose.placement(), pose.asleep, tick);
  };
  // The snapshots that came while the place was loading count too.
  if (is_first) {
    for (size_t lane = 0; lane < samples.all().size(); ++lane) move(lane);
    return;
  }
  const std::span<const LiveProp> props = shown_->place.props();
  for (const Lane lane : samples.moved()) {
    if (prop_indices_[lane] >= props.size()) continue;
    prefetch(props[prop_indices_[lane]].state.placement);
    prefetch(props[prop_indices_[lane]].state.tick);
  }
  std::ranges::for_each(samples.moved(), move);
}

void Replica::take_back_movement() {
  for (const Body& body : shown_->place.bodies()) put_sorted(movement_.tracks, body.track);
  for (const LiveNpc& npc : shown_->place.npcs()) put_sorted(movement_.tracks, npc.track);
  for (const LiveProp& prop : shown_->place.props()) put_sorted(movement_.props, prop.state);
}

std::unique_ptr<Replica::Shown> Replica::show(Staged revision, PlayerId viewer) {
  if (std::exchange(is_movement_shown_, true)) take_back_movement();
  prop_indices_.clear();
  LivePlace place(*revision.content, revision.place(), state_, movement_, viewer);
  // Only a spawn that lies dormant can come into the place before the room next says how everything moves.
  const auto is_needless = [&](const auto& entry) {
    const std::string& id = entry.id;
    return !id.contains('\t') || place.find_body(body_key(id)) || place.find_npc(id) || place.find_prop(id);
  };
  std::erase_if(movement_.tracks, is_needless);
  std::erase_if(movement_.props, is_needless);
  return std::exchange(shown_, std::make_unique<Shown>(std::move(revision), std::move(place)));
}

}  // namespace dw
