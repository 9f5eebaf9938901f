#include "editor/scene/scene_preview.h"

#include "core/check.h"
#include "physics/motor.h"

namespace dw::editor {

void InstanceMover::shift(const Moves& moves) {
  const Place& place = *plan_->place;
  shift_set(plan_->fixed, 0, place.objects.size(), moves);
  for (const auto& [set, entry] : std::views::zip(plan_->cells, place.cells.loaded()))
    shift_set(set, entry.first_object, entry.cell->objects.size(), moves);

  const auto move_of = [&](uint32_t object) { return moves.contains(object) ? moves.at(object) : Mat44::sIdentity(); };
  for (FrameObject& object : plan_->objects) object.dragged = move_of(object.index);
  for (size_t index = 0; index < terrains_.size(); ++index)
    plan_->terrains[index] = move_of(place.all<Terrain>()[index].object) * terrains_[index];
}

void InstanceMover::shift_set(PlannedSet& set, uint32_t first, size_t count, const Moves& moves) {
  const std::ranges::subrange own(moves.lower_bound(first), moves.lower_bound(first + static_cast<uint32_t>(count)));
  if (own.empty()) {
    if (const auto shifted = shifted_.extract(&set)) set.set = shifted.mapped().planned;
    return;
  }
  auto& [planned, copy] = shifted_[&set];
  if (!planned) {
    planned = set.set;
    set.set = copy = std::make_shared<FixedSet>(*planned);
  }
  std::vector<const Mat44*> by_object(count);
  for (const auto& [object, move] : own) by_object[object - first] = &move;
  for (const auto& [shown, was] : std::views::zip(copy->instances, planned->instances)) {
    const Mat44* move = by_object[was.object];
    shown.matrix = move ? *move * was.matrix : was.matrix;
    shown.extra = rigid_extra(was.extra.GetX(), shown.matrix);
    shown.sphere = move ? placed_sphere(was.sphere, *move) : was.sphere;
  }
  for (const auto& [shown, was] : std::views::zip(copy->lights, planned->lights))
    static_cast<Light&>(shown) = by_object[was.object] ? was.placed(*by_object[was.object]) : Light(was);
  copy->measure();
}

Bytes ScenePreview::stage(const std::shared_ptr<const DraftScene>& scene) {
  if (is_staging_ || (!std::exchange(has_new_cast_, false) && scene == offered_)) return {};
  offered_ = scene;
  staged_ = rehearser_.dress(*scene);
  Result<Bytes> staged = presenter_.stage(++generation_, staged_, scene->place().id);
  // At rest, a place may pass a limit that it meets in play. The view then keeps the scene that it has.
  if (!staged) return {};
  is_staging_ = true;
  return *std::move(staged);
}

bool ScenePreview::finish_staging(Generation generation, bool uploaded) {
  if (!is_staging_ || generation != generation_) return false;
  is_staging_ = false;
  if (!uploaded) {
    presenter_.discard_staged();
    return false;
  }
  DW_CHECK(presenter_.activate(generation));
  active_.emplace(generation, offered_, staged_, LivePlace(*staged_, offered_->still_place()),
                  InstanceMover(*presenter_.active_plan()));
  return true;
}

void ScenePreview::arrange(const Layout& layout, std::span<const uint32_t> objects) {
  if (!active_) return;
  const DraftScene& scene = *active_->scene;
  const Layout& drawn = scene.layout();
  InstanceMover::Moves moves;
  const auto compare = [&](std::optional<uint32_t> was, std::optional<uint32_t> now) {
    if (!was || !now || layout.frame(*now) == drawn.frame(*was)) return;
    // A batch is all mirrored or not at all, so a new mirror waits for the next scene.
    const Mat44 move = layout.frame(*now) * inverse_frame(drawn.frame(*was));
    if (move.GetDeterminant3x3() > 0) moves.emplace(*was, move);
  };
  for (const uint32_t object : objects) compare(drawn.find(layout, object), object);
  for (const uint32_t object : active_->moves | std::views::keys) {
    if (!moves.contains(object)) compare(object, layout.find(scene.place().object(object).id));
  }
  active_->moves = std::move(moves);
  active_->mover.shift(active_->moves);
}

Result<> ScenePreview::show_travelers(std::span<const ListedTraveler> travelers, Millis now) {
  if (!active_) return {};
  const MotionStamp stamp{.stream = 1, .sequence = ++listings_, .time = now};
  Baseline everyone;
  for (const ListedTraveler& traveler : travelers) {
    const ActorPose pose{.position = to_float3(Vec3(traveler.feet) + Vec3(0, kFeetOffset, 0)),
                         .yaw = normalize_angle(traveler.yaw)};
    everyone.actors.push_back({{traveler.id, stamp, pose}, {.name = traveler.name, .coat = traveler.coat}});
  }
  return presenter_.apply({.generation = active_->generation, .body = std::move(everyone)}, now);
}

void ScenePreview::rehearse(std::optional<RehearsalRequest> request, Millis now) {
  has_new_cast_ |= rehearser_.ask(std::move(request), now);
}

std::optional<RehearsalReport> ScenePreview::rehearsal() const {
  if (!active_) return std::nullopt;
  return rehearser_.report(*active_->shown, *active_->scene, presenter_.playback_of(Rehearser::kId));
}

ByteView ScenePreview::frame(const ViewCamera& camera, Millis now) {
  if (!active_) return {};
  FreeView view{.position = camera.position, .focus = camera.focus, .aspect = camera.size.x / camera.size.y};
  const std::optional<OwnTraveler> traveler = rehearser_.traveler(*active_->shown, *active_->scene, now);
  if (traveler) view.traveler = &*traveler;
  return presenter_.frame(active_->at_rest, view, now);
}

}  // namespace dw::editor
