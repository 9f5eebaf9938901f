#include "core/sorted.h"
#include "simulation/migration.h"
#include "simulation/props.h"
#include "simulation/simulation.h"

namespace dw {
namespace {

Result<> check_unchanged(std::string_view key, const std::string& before, const std::string& after) {
  if (before == after) return {};
  return fail(ErrorCode::Incompatible, "the world's ", key, " cannot change in a running room, but it went from ",
              quote(before), " to ", quote(after));
}

Result<> check_place_stays(const Content& next, const std::string& place, const Visitor& visitor) {
  if (next.find_place(place)) return {};
  return fail(ErrorCode::Incompatible, "the place ", quote(place), " cannot be removed while ", quote(visitor.name),
              " is in it");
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

/// Counters go on rising, so that nothing from before the restart can pass for new.
Story story_after_restart(const Story& story) {
  return {.belongings = {.changes = story.belongings.changes}, .events = story.events};
}

}  // namespace

Result<> Simulation::check_compatible(const Content& next) const {
  DW_TRY(check_unchanged("id", content_->id, next.id));
  DW_TRY(check_unchanged("release", content_->release, next.release));
  DW_TRY(check_unchanged("entry", content_->entry, next.entry));
  for (const Visitor& visitor : visitors_) {
    DW_TRY(check_place_stays(next, visitor.place->id, visitor));
    if (visitor.crossing) DW_TRY(check_place_stays(next, visitor.crossing->place, visitor));
  }
  return check_migratable(story(), *content_, next);
}

Result<RevisionPlan> Simulation::prepare(std::shared_ptr<const Content> next, bool restart) const {
  if (!restart) DW_TRY(check_compatible(*next));
  RevisionPlan plan;
  plan.changes_ = std::make_shared<const ContentDiff>(diff_content(*content_, *next));
  plan.content_ = std::move(next);
  plan.restarts_ = restart;
  plan.source_ = identity_.token;
  plan.used_ = std::make_shared<bool>(false);
  return plan;
}

Result<Simulation> Simulation::fork(const RevisionPlan& plan, Overlaps overlaps) const {
  if (plan.source_.lock() != identity_.token) return fail(ErrorCode::Invalid, "the plan is not this simulation's");
  if (*plan.used_) return fail(ErrorCode::Invalid, "the plan has been used");
  // Play has gone on since it was prepared.
  if (!plan.restarts_) DW_TRY(check_compatible(*plan.content_));

  Story carried = plan.restarts_ ? story_after_restart(story()) : migrate_story(story(), *plan.content_);
  Simulation forked(plan.content_, {.tick = tick(), .story = std::move(carried)}, solver_);
  const auto earlier = [&](const LivePlace& place) {
    const Place* old = plan.restarts_ ? nullptr : content_->find_place(place.place().id);
    return old ? &live(*old) : nullptr;
  };
  for (const LivePlace& place : forked.places_)
    migrate_movement(earlier(place), place, tick(), forked.shared_.movement);
  forked.rebuild_places();
  for (const LivePlace& place : forked.places_) {
    if (!earlier(place)) continue;
    for (const PropState& state : unseated_props(*earlier(place), place, tick(), solver_ != nullptr))
      forked.record(state);
  }
  if (!plan.restarts_) {
    forked.cues_ = cues_;
    for (const Visitor& visitor : visitors_) DW_TRY(forked.carry_visitor(*this, visitor, overlaps));
  }
  *plan.used_ = true;
  return forked;
}

Result<> Simulation::carry_visitor(const Simulation& source, const Visitor& before, Overlaps overlaps) {
  Visitor& after = visitors_.emplace_back(before);
  after.place = content_->find_place(before.place->id);
  const LivePlace& old_place = source.live(*before.place);
  const LivePlace& place = live(*after.place);
  after.traveler = carry_over(before.traveler, old_place, place);
  // A portal that is put around someone does not take them.
  after.in_portal = before.in_portal || is_in_portal(*content_, story(), place, after);

  const std::string* object = find_new_overlap(old_place, before.traveler, place, after.traveler);
  if (!object) return {};
  if (overlaps == Overlaps::Reject) {
    return fail(ErrorCode::Conflict, "the object ", quote(*object), " would overlap the player ", quote(after.name));
  }
  after.traveler = moved_aside(place, after.traveler);
  return {};
}

Result<Journey> Simulation::migrate(Journey journey, std::shared_ptr<const Content> earlier) const {
  // Only the traveler is of that time: the doors, platforms and things around it are the room's.
  Story around{.spawned = story().spawned};
  // What was spawned after its template changed has no place in that time, and must not bar the way back from it.
  std::erase_if(around.spawned,
                [&](const Spawned& spawned) { return !check_migratable({.spawned = {spawned}}, *earlier, *content_); });
  Simulation past(std::move(earlier), {tick(), std::move(around), shared_.movement}, nullptr);
  constexpr PlayerId kAlone{1};
  const bool place_remains = journey.whereabouts && content_->find_place(journey.whereabouts->place) &&
                             past.content_->find_place(journey.whereabouts->place);
  if (place_remains) past.enter(kAlone, journey);

  const Simulation present = DW_TRY(past.fork(DW_TRY(past.prepare(content_)), Overlaps::MoveAside));
  const Visitor* visitor = present.find_visitor(kAlone);
  journey.whereabouts =
      visitor ? std::optional(whereabouts_of(present.live(*visitor->place), visitor->traveler)) : std::nullopt;
  return journey;
}

}  // namespace dw
