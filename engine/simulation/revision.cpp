#include "simulation/revision.h"

#include "core/profile.h"
#include "simulation/motion/live_place.h"
#include "simulation/rules/objects.h"
#include "simulation/rules/volumes.h"

namespace dw {
namespace {

Track restarted(const Track& track, Tick tick, int64_t phase) {
  return {track.id, {{tick, phase, track.span_at(tick).rate}}, track.blocked};
}

Track migrate_track(const Track* old, const Route* old_route, const Track& fresh, const Route& route, Tick tick) {
  if (!old_route) return restarted(fresh, tick, 0);
  return *old_route == route ? *old : restarted(*old, tick, route.phase_like(*old_route, old->phase_at(tick)));
}

Track migrate_track(const Body* old, const Body& fresh, Tick tick) {
  if (fresh.route) {
    return migrate_track(old ? &old->track : nullptr, old ? old->route : nullptr, fresh.track, *fresh.route, tick);
  }
  if (!fresh.door || !old || !old->door) return fresh.track;
  if (old->door->ticks == fresh.door->ticks) return old->track;
  return restarted(old->track, tick, old->phase_at(tick) * fresh.door->ticks / old->door->ticks);
}

/// Adds to `tracks` those that carry over from a place as it was, if it was, to the place as `after` has it at rest.
void migrate_tracks(const LivePlace* before, const LivePlace& after, Tick tick, std::vector<Track>& tracks) {
  const auto keep = [&](Track track, const Track& fresh) {
    if (track != fresh) put_sorted(tracks, std::move(track));
  };
  for (const Body& body : after.bodies()) {
    keep(migrate_track(before ? before->find_body(body.key) : nullptr, body, tick), body.track);
  }
  for (const LiveNpc& npc : after.npcs()) {
    if (!npc.npc->route) continue;
    const LiveNpc* old = before ? before->find_npc(npc.track.id) : nullptr;
    const Route* old_route = old && old->npc->route ? &*old->npc->route : nullptr;
    keep(migrate_track(old ? &old->track : nullptr, old_route, npc.track, *npc.npc->route, tick), npc.track);
  }
}

/// Of the props that revisions have removed or moved, a room remembers this many, the latest to have moved.
constexpr size_t kMaxDormantProps = 4096;

void limit_dormant_props(std::vector<PropState>& props, const LivePlaces& places) {
  const auto is_dormant = [&](const PropState& state) {
    const LivePlace* place = places.find(state.place);
    return !place || !place->find_prop(state.id);
  };
  std::vector<Tick> ticks;
  for (const PropState& state : props | std::views::filter(is_dormant)) ticks.push_back(state.tick);
  if (ticks.size() <= kMaxDormantProps) return;
  std::ranges::sort(ticks, std::greater());
  std::erase_if(props,
                [&](const PropState& state) { return state.tick <= ticks[kMaxDormantProps] && is_dormant(state); });
}

/// `source` may be null, for a story that starts over. `at_rest` has no movement yet.
Movement migrate_movement(const Simulation* source, const Simulation& at_rest) {
  Movement movement = source ? source->movement() : Movement();
  movement.tracks.clear();
  for (const LivePlace& place : at_rest.places().all()) {
    migrate_tracks(source ? source->places().find(place.place().id) : nullptr, place, at_rest.tick(), movement.tracks);
  }
  limit_dormant_props(movement.props, at_rest.places());
  return movement;
}

/// The id of what the traveler is inside of now, unless it was as deep in that before.
const std::string* find_new_overlap(const LivePlace& before, const Traveler& was, const LivePlace& after,
                                    const Traveler& is) {
  if (&before.place() == &after.place()) return nullptr;
  const std::optional<Overlap> overlap = find_penetration(after, is);
  if (!overlap) return nullptr;
  const std::string& id = after.id_of(overlap->object, overlap->body);
  const std::optional<Overlap> earlier = find_penetration(before, was);
  return earlier && before.id_of(earlier->object, earlier->body) == id && earlier->depth >= overlap->depth ? nullptr
                                                                                                           : &id;
}

Result<> carry_player(const Simulation& source, const Player& before, Simulation& forked, Overlaps overlaps) {
  const Content& content = *forked.content();
  const LivePlace* place = forked.places().find(before.place->id);
  // A prop that goes from someone's hands lies dormant where it would have been put down.
  if (const std::optional<PropState> held = source.put_down(before); held && (!place || !place->find_prop(held->id))) {
    forked.places().put(*held);
  }
  if (!place) return {};

  Player after{.id = before.id,
               .name = before.name,
               .place = &place->place(),
               .crossing = before.crossing,
               .visit = before.visit};
  if (after.crossing && !content.find_place(after.crossing->place)) after.crossing = {.place = content.entry};
  for (const std::string& id : before.triggers) {
    if (const auto object = find_object(*place, forked.state(), id); object && object->find<Trigger>())
      after.triggers.push_back(id);
  }
  after.traveler = carry_over(before.traveler, source.live(before), *place);
  // A portal that is put around someone does not take them.
  after.in_portal = before.in_portal || is_in_portal(content, forked.state(), *place, after);

  if (const std::string* object = find_new_overlap(source.live(before), before.traveler, *place, after.traveler)) {
    if (overlaps == Overlaps::Reject) {
      return fail(ErrorCode::Conflict, "the object ", quote(*object), " would overlap the player ", quote(after.name));
    }
    after.traveler = moved_aside(*place, after.traveler);
  }
  forked.enter(std::move(after));
  return {};
}

Simulation restart(const Simulation& source, const std::shared_ptr<const Content>& next) {
  // The clock and the count of changes go on, so that nothing from before can pass for new.
  SavedState empty{.tick = source.tick()};
  empty.state.set_revision(source.state().revision());
  const Simulation at_rest(next, std::move(empty), source.places().solver());
  return {at_rest, next, migrate_movement(nullptr, at_rest)};
}

}  // namespace

Result<> check_compatible(const Content& before, const Content& after) {
  if (before.id == after.id) return {};
  return fail(ErrorCode::Incompatible, "the world's id cannot change in a running room, but it went from ",
              quote(before.id), " to ", quote(after.id));
}

Result<Simulation> fork(const Simulation& source, const std::shared_ptr<const Content>& next, Overlaps overlaps) {
  DW_ZONE();
  Simulation forked(source, next,
                    migrate_movement(&source, Simulation(source, next, {.courses = source.movement().courses})));
  for (size_t index = 0; index < next->places.size(); ++index) {
    const LivePlace* before = source.places().find(next->places[index].id);
    forked.places().unseat_props(before ? before->bodies() : std::span<const Body>(), index, source.tick());
  }
  for (const Incident& incident : source.incidents()) forked.add_incident(incident);
  for (const Player& player : source.players()) DW_TRY(carry_player(source, player, forked, overlaps));
  return forked;
}

std::optional<Whereabouts> migrate(const Simulation& present, const Journey& journey,
                                   std::shared_ptr<const Content> earlier) {
  if (!journey.whereabouts || !earlier->find_place(journey.whereabouts->place)) return std::nullopt;
  // Only the traveler is of that time: the doors, platforms and things around it are the room's.
  Simulation past(present, std::move(earlier), present.movement());
  constexpr PlayerId kAlone{UINT32_MAX};
  past.enter(kAlone, journey);

  const Simulation forked = *fork(past, present.content(), Overlaps::MoveAside);
  const Player* player = forked.find_player(kAlone);
  return player ? std::optional(whereabouts_of(forked.live(*player), player->traveler)) : std::nullopt;
}

RevisionPlan RevisionPlan::prepare(const Simulation& source, std::shared_ptr<const Content> next, bool restart) {
  RevisionPlan plan;
  plan.changes_ = std::make_shared<const ContentDiff>(diff_content(*source.content(), *next));
  plan.content_ = std::move(next);
  plan.restarts_ = restart;
  plan.source_ = source.identity();
  plan.used_ = std::make_shared<bool>(false);
  return plan;
}

Result<Simulation> RevisionPlan::fork(const Simulation& source, Overlaps overlaps) const {
  if (source_.lock() != source.identity().lock()) return fail(ErrorCode::Invalid, "the plan is not this simulation's");
  if (*used_) return fail(ErrorCode::Invalid, "the plan has been used");
  Result<Simulation> forked = restarts_ ? restart(source, content_) : dw::fork(source, content_, overlaps);
  *used_ = forked.has_value();
  return forked;
}

}  // namespace dw
