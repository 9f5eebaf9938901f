#include "simulation/simulation.h"

#include "core/check.h"
#include "core/sorted.h"

namespace dw {
namespace {

/// Metres from the spawn to a newcomer.
constexpr float kScatterRadius = 0.9F;

/// Successive players stand a golden angle apart.
Vec3 scatter_of(PlayerId player) {
  constexpr float kGoldenAngle = 2.39996323F;
  const float angle = normalize_angle(kGoldenAngle * static_cast<float>(std::to_underlying(player) % 1024));
  return Vec3(JPH::Cos(angle), 0, JPH::Sin(angle)) * kScatterRadius;
}

Result<> check_unchanged(std::string_view key, const std::string& before, const std::string& after) {
  if (before == after) return {};
  return fail(ErrorCode::Incompatible, "the world's ", key, " cannot change in a running room, but it went from ",
              quote(before), " to ", quote(after));
}

/// Someone whom a platform was already squeezing does not hold an edit up.
Result<> check_clear(const Visitor& before, const Visitor& after) {
  if (before.place == after.place) return {};
  const std::optional<Overlap> overlap = find_penetration(*after.place, after.traveler);
  if (!overlap) return {};
  const std::string& object = after.place->objects[overlap->object].id;
  const std::optional<Overlap> earlier = find_penetration(*before.place, before.traveler);
  if (earlier && before.place->objects[earlier->object].id == object && earlier->depth >= overlap->depth) return {};
  return fail(ErrorCode::Incompatible, "the object ", quote(object), " would overlap the player ", quote(after.name));
}

}  // namespace

Result<Simulation> Simulation::open(std::shared_ptr<const Content> content, SharedState shared) {
  DW_TRY(shared.belongings.check_against(*content));
  return Simulation(std::move(content), std::move(shared));
}

const Visitor* Simulation::find_visitor(PlayerId player) const { return find_sorted(visitors_, player); }

const Place& Simulation::place_for(const Journey& journey) const {
  const Place* saved = journey.whereabouts ? content_->find_place(journey.whereabouts->place) : nullptr;
  return saved ? *saved : *content_->find_place(content_->entry);
}

void Simulation::enter(PlayerId player, const Journey& journey) {
  const Place& place = place_for(journey);
  const std::optional<Whereabouts>& saved = journey.whereabouts;
  Traveler traveler;
  if (!saved || saved->place != place.id) {
    traveler = spawn_traveler(place, tick(), scatter_of(player));
  } else if (place.find_platform(saved->platform)) {
    traveler = resume_traveler(place, tick(), Vec3(saved->seat), saved->platform, saved->yaw);
  } else {
    traveler = resume_traveler(place, tick(), Vec3(saved->position), {}, saved->yaw);
  }
  put_sorted(visitors_, {player, journey.name, &place, traveler});
}

void Simulation::leave(PlayerId player) { erase_sorted(visitors_, player); }

bool Simulation::step(PlayerId player, Input input, Tick tick) {
  Visitor* visitor = find_sorted(visitors_, player);
  DW_CHECK(visitor && tick > visitor->traveler.tick);
  const MotorState before = visitor->traveler.motor;
  step_traveler(*visitor->place, visitor->traveler, input, tick);
  return visitor->traveler.motor != before;
}

Result<> Simulation::check_compatible(const Content& next) const {
  DW_TRY(check_unchanged("id", content_->id, next.id));
  DW_TRY(check_unchanged("release", content_->release, next.release));
  DW_TRY(check_unchanged("entry", content_->entry, next.entry));
  for (const Visitor& visitor : visitors_) {
    if (next.find_place(visitor.place->id)) continue;
    return fail(ErrorCode::Incompatible, "the place ", quote(visitor.place->id), " cannot be removed while ",
                quote(visitor.name), " is in it");
  }
  return shared_.belongings.check_against(next);
}

Result<Simulation> Simulation::fork(std::shared_ptr<const Content> next) const {
  DW_TRY(check_compatible(*next));
  Simulation forked(std::move(next), shared_);
  forked.shared_.belongings.drop_unknown(*forked.content_);
  for (const Visitor& before : visitors_) {
    Visitor& after = forked.visitors_.emplace_back(before);
    after.place = forked.content_->find_place(before.place->id);
    after.traveler = carry_over(before.traveler, *before.place, *after.place);
    DW_TRY(check_clear(before, after));
  }
  return forked;
}

Digest Simulation::state_hash() const {
  BitWriter travelers;
  std::string places;
  for (const Visitor& visitor : visitors_) {
    travelers.bits(std::to_underlying(visitor.id), 32);
    write_traveler(travelers, visitor.traveler);
    places += visitor.place->id + '\n';
  }
  return sha256(
      concat(content_->hash.hex(), as_text(encode_shared_state(shared_)), places, as_text(travelers.bytes())));
}

}  // namespace dw
