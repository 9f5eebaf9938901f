#include "presentation/presenter.h"

#include <algorithm>

#include "presentation/frame_builder.h"
#include "presentation/validation.h"

namespace dw {
namespace {

/// The far plane lies past the fog, where a shape against the sky still shows. The least is in metres.
constexpr float kFarPlaneOverFog = 2;
constexpr float kMinFarPlane = 100;

/// One generation. Its parts point at each other, so it never moves.
struct Staging {
  Staging(Generation number, std::shared_ptr<const Content> source, ScenePlan planned)
      : generation(number),
        content(std::move(source)),
        plan(std::move(planned)),
        platforms(*plan.place),
        frames(plan) {}

  Generation generation;
  std::shared_ptr<const Content> content;
  ScenePlan plan;
  DrawnPlatforms platforms;
  FrameBuilder frames;
  bool has_baseline = false;
};

}  // namespace

struct Presenter::State {
  /// Records and frames may read the clock a little out of order.
  Millis advance_clock(Millis time) {
    if (std::isfinite(time)) now = std::max(now.value_or(time), time);
    return now.value_or(0);
  }

  std::unique_ptr<Staging> active;
  std::unique_ptr<Staging> staged;
  std::optional<Generation> newest_generation;
  Troupe troupe;
  FollowCamera camera;
  std::optional<Millis> now;
  /// Of the latest frame.
  Tick tick = 0;
};

Presenter::Presenter() : state_(std::make_unique<State>()) {}
Presenter::~Presenter() = default;

Result<Bytes> Presenter::stage(Generation generation, std::shared_ptr<const Content> content,
                               std::string_view place_id) {
  if (generation <= state_->newest_generation) {
    return fail(ErrorCode::Conflict, "generation ", generation, " does not follow ", *state_->newest_generation);
  }
  const Place* place = content->find_place(place_id);
  if (!place) return fail(ErrorCode::NotFound, "place ", quote(place_id), " is not loaded");

  ScenePlan plan = DW_TRY(plan_scene(*content, *place));
  state_->staged = std::make_unique<Staging>(generation, std::move(content), std::move(plan));
  state_->newest_generation = generation;
  return encode_scene(state_->staged->plan, generation);
}

void Presenter::discard_staged() { state_->staged.reset(); }

Result<> Presenter::activate(Generation generation) {
  State& state = *state_;
  if (!state.staged || state.staged->generation != generation) {
    return fail(ErrorCode::Conflict, "generation ", generation, " is not staged");
  }
  const std::unique_ptr<Staging> previous = std::exchange(state.active, std::move(state.staged));
  Staging& next = *state.active;
  next.platforms.move_to(state.tick, 0);

  const bool same_place = previous && previous->plan.place->id == next.plan.place->id;
  if (!same_place) {
    state.troupe = {};
    state.camera = {};
  }
  state.troupe.change_scene(next.plan.rig, same_place ? previous->platforms : next.platforms, next.platforms);
  return {};
}

Bytes Presenter::active_scene() const {
  return state_->active ? encode_scene(state_->active->plan, state_->active->generation) : Bytes();
}

Result<> Presenter::apply(const Record& record, Millis now) {
  DW_TRY(validate_record(record));
  Staging* active = state_->active.get();
  if (!active || record.generation != active->generation) {
    return fail(ErrorCode::Conflict, "generation ", record.generation, " is not active");
  }
  if (!active->has_baseline && !std::holds_alternative<Baseline>(record.body)) {
    return fail(ErrorCode::Conflict, "generation ", record.generation, " must begin with a baseline");
  }
  active->has_baseline = true;
  return state_->troupe.apply(record, state_->advance_clock(now), active->platforms);
}

ByteView Presenter::frame(const OwnTraveler& own, const CameraRequest& camera, Millis now) {
  State& state = *state_;
  if (!state.active) return {};
  Staging& active = *state.active;
  now = state.advance_clock(now);
  state.tick = own.tick;

  active.platforms.move_to(own.tick, own.blend > 0 ? std::min(own.blend, 1.0F) : 0);
  state.troupe.advance(own, now, active.platforms);
  const float far = std::max(active.plan.place->environment.fog_far * kFarPlaneOverFog, kMinFarPlane);
  const CameraView view =
      state.camera.update(camera, state.troupe.own().pose.position, active.platforms.collision(), far, now);
  return active.frames.build(active.generation, state.troupe, active.platforms, view, now);
}

}  // namespace dw
