#include "presentation/records.h"

#include <algorithm>
#include <span>

#include "core/overloaded.h"
#include "physics/motor.h"

namespace dw {
namespace {

// Comparisons are written so that a NaN fails them.

PlayerId id_of(const ActorMotion& motion) { return motion.id; }
PlayerId id_of(const Actor& actor) { return actor.motion.id; }

Result<> validate_ids(std::span<const std::string> ids, size_t limit, std::string_view what) {
  if (ids.size() > limit) return fail(ErrorCode::Limit, ids.size(), " ", what, "; the limit is ", limit);
  for (const std::string& id : ids) {
    if (id.empty() || id.size() > kMaxIdBytes) return fail(ErrorCode::Invalid, what, ": ", quote(id), " is not an id");
  }
  return {};
}

Result<> validate_actor(const ActorMotion& motion) {
  const ActorPose& pose = motion.pose;
  if (motion.id == PlayerId{}) return fail(ErrorCode::Invalid, "its id is nobody's");
  if (!(motion.stamp.time >= 0 && motion.stamp.time <= kMaxStampTime)) {
    return fail(ErrorCode::Invalid, "its stamp's time is out of range");
  }
  if (!(std::abs(pose.yaw) <= kMaxActorYaw)) return fail(ErrorCode::Invalid, "its yaw is not normalized");
  if (pose.locomotion && !(pose.locomotion->speed >= 0 && pose.locomotion->speed <= kMaxHorizontalSpeed)) {
    return fail(ErrorCode::Invalid, "its speed is not from 0 to ", double{kMaxHorizontalSpeed}, " m/s");
  }
  if (pose.locomotion && !(std::abs(pose.locomotion->direction) <= kMaxActorYaw))
    return fail(ErrorCode::Invalid, "its direction is not normalized");
  if (!is_actor_position(pose.position)) return fail(ErrorCode::Invalid, "its position is out of range");
  return {};
}

Result<> validate_actor(const Actor& actor) {
  DW_TRY(validate_actor(actor.motion));
  const ActorProfile& profile = actor.profile;
  if (profile.name.size() > kMaxNameBytes || !is_printable(profile.name)) {
    return fail(ErrorCode::Invalid, "its name is not printable text of at most ", kMaxNameBytes, " bytes");
  }
  if (!profile.attachments) return {};
  DW_TRY(validate_ids(*profile.attachments, kMaxEquippedSlots, "attachments"));
  for (const std::string& id : *profile.attachments) {
    if (std::ranges::count(*profile.attachments, id) > 1) return fail(ErrorCode::Invalid, "has ", quote(id), " twice");
  }
  return {};
}

Result<> validate_players(std::vector<PlayerId> ids) {
  if (ids.size() > kMaxActors) return fail(ErrorCode::Limit, ids.size(), " actors; the limit is ", kMaxActors);
  std::ranges::sort(ids);
  const auto twice = std::ranges::adjacent_find(ids);
  if (twice != ids.end()) return fail(ErrorCode::Invalid, "actor ", std::to_underlying(*twice), " is listed twice");
  return {};
}

template <class Entry>
Result<> validate_actors(const std::vector<Entry>& actors) {
  std::vector<PlayerId> ids;
  ids.reserve(actors.size());
  for (const Entry& actor : actors) {
    ids.push_back(id_of(actor));
    if (Result<> valid = validate_actor(actor); !valid) {
      return within(concat("actor ", std::to_underlying(ids.back())), std::move(valid));
    }
  }
  return validate_players(std::move(ids));
}

Result<> validate_hidden(std::span<const std::string> ids) {
  return validate_ids(ids, kMaxHiddenObjects, "hidden objects");
}

}  // namespace

bool is_actor_position(const Float3& position) {
  return is_finite(position) && Vec3(position).Abs().ReduceMax() <= kMaxActorCoordinate;
}

Result<> validate_record(const Record& record) {
  return std::visit(Overloaded{
                        [](const Baseline& baseline) -> Result<> {
                          DW_TRY(validate_hidden(baseline.hidden_objects));
                          return validate_actors(baseline.actors);
                        },
                        [](const Delta& delta) -> Result<> {
                          if (delta.hidden_objects) DW_TRY(validate_hidden(*delta.hidden_objects));
                          DW_TRY(validate_players(delta.removed));
                          return validate_actors(delta.actors);
                        },
                        [](const Motion& motion) { return validate_actors(motion.actors); },
                    },
                    record.body);
}

}  // namespace dw
