#include "presentation/presenter.h"

#include <algorithm>

#include "presentation/frame_builder.h"
#include "presentation/records.h"
#include "reflect/declare.h"

namespace dw {
namespace {

/// The far plane lies past the fog, where a shape against the sky still shows. The least is in metres.
constexpr float kFarPlaneOverFog = 2;
constexpr float kMinFarPlane = 100;
/// An editor turns its camera over the last frame, while it waits for the next.
constexpr float kFreeOverscan = 1.4F;
constexpr float kMaxHeightPixels = 16'384;

/// One generation. Its parts point at each other, so it never moves.
struct Staging {
  Staging(Generation number, std::shared_ptr<const Content> source, ScenePlan planned, Animators& animators)
      : generation(number), content(std::move(source)), plan(std::move(planned)), frames(plan, number, animators) {}

  float far_plane() const { return std::max(plan.place->environment.fog_far * kFarPlaneOverFog, kMinFarPlane); }

  Generation generation;
  std::shared_ptr<const Content> content;
  ScenePlan plan;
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

  AnimationTime animation_time() const { return {shown.moment().seconds(), now.value_or(0) / 1000}; }

  Shot shot_from(const CameraView& view) const {
    return {view, detail_for(display.quality, active->plan.place->environment), display.height_pixels,
            animation_time()};
  }

  /// False when there is nothing to draw.
  bool advance(const LivePlace& live, const OwnTraveler* own, Tick tick, float blend, Millis time) {
    if (!active || active->plan.place != &live.place()) return false;
    shown.advance(active->content, live, own, {tick, blend > 0 ? std::min(blend, 1.0F) : 0}, advance_clock(time));
    return true;
  }

  std::unique_ptr<Staging> active;
  std::unique_ptr<Staging> staged;
  std::optional<Generation> newest_generation;
  CellPlans cell_plans;
  Animators animators;
  Display display;
  ShownPlace shown;
  FollowCamera camera;
  LightFades fades;
  std::vector<Burst> bursts;
  uint32_t bursts_begun = 0;
  std::optional<Millis> now;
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

  ScenePlan plan = DW_TRY(plan_scene(*content, *place, state_->cell_plans));
  state_->staged = std::make_unique<Staging>(generation, std::move(content), std::move(plan), state_->animators);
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
  const ScenePlan& plan = state.active->plan;
  if (!previous || previous->plan.place->id != plan.place->id) {
    state.shown = {};
    state.camera = {};
    state.bursts.clear();
  }
  state.shown.change_rig(plan.content->rig ? &*plan.content->rig : nullptr);
  return {};
}

void Presenter::set_display(Display display) {
  display.height_pixels = display.height_pixels >= 1 ? std::min(display.height_pixels, kMaxHeightPixels) : 1;
  display.quality = std::min(display.quality, Quality::High);
  state_->display = display;
}

float Presenter::reach_in(const Environment& environment) const {
  return detail_for(state_->display.quality, environment).reach;
}

size_t Presenter::max_avatars() const { return kDetails[std::to_underlying(state_->display.quality)].avatars; }

const Playback* Presenter::playback_of(PlayerId traveler) const {
  const Performance* performance = state_->shown.cast().find(Cast::id_of(traveler));
  return performance ? &performance->playback() : nullptr;
}

CellPlans& Presenter::cell_plans() { return state_->cell_plans; }

Bytes Presenter::active_scene() const {
  return state_->active ? encode_scene(state_->active->plan, state_->active->generation) : Bytes();
}

ScenePlan* Presenter::active_plan() { return state_->active ? &state_->active->plan : nullptr; }

std::optional<Millis> Presenter::travelers_shown_at(Millis now) const {
  Millis sum = 0;
  int count = 0;
  for (const auto& [id, remote] : state_->shown.travelers().remotes()) {
    if (remote.motion.sample_count() == 0) continue;
    sum += remote.motion.clock().shown_time(now);
    ++count;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

const Soundscape* Presenter::soundscape() const {
  return state_->active ? &state_->active->frames.soundscape() : nullptr;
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
  return state_->shown.apply(record, state_->advance_clock(now));
}

Result<> Presenter::show_burst(std::string_view style, Vec3 position, Millis now) {
  const json::value keys = DW_TRY(parse_json(style));
  Reading reading(keys);
  const Burst burst{burst_type().read(reading.root()), position, state_->advance_clock(now), ++state_->bursts_begun};
  DW_TRY(reading.result());
  std::vector<Burst>& bursts = state_->bursts;
  std::erase_if(bursts, [&](const Burst& each) { return now - each.began > each.style.seconds * 1000; });
  if (bursts.size() == kMaxBursts) bursts.erase(bursts.begin());
  bursts.push_back(burst);
  return {};
}

void Presenter::hear(PlayerId speaker, float mouth, Millis now) { state_->shown.speakers().hear(speaker, mouth, now); }

ByteView Presenter::frame(const LivePlace& live, const OwnTraveler& own, const CameraRequest& camera, Millis now) {
  State& state = *state_;
  if (!state.advance(live, &own, own.tick, own.blend, now)) return {};
  now = state.advance_clock(now);
  const float far = state.active->far_plane();
  CameraView view =
      state.camera.update(camera, state.shown.travelers().own()->pose, state.shown.bodies().collision(), far, now);
  if (const auto& fixed = camera.fixed_camera) view = free_camera({fixed->position, fixed->focus, camera.aspect}, far);
  Shot shot = state.shot_from(view);
  state.fades.begin(now);
  if (const auto& seconds = camera.fixed_seconds; seconds && std::isfinite(*seconds)) {
    shot.time = {*seconds, *seconds, true};
  } else {
    shot.fades = &state.fades;
  }
  return state.active->frames.build(live, state.shown, shot, state.bursts, now);
}

ByteView Presenter::frame(const LivePlace& live, const FreeView& view, Millis now) {
  State& state = *state_;
  if (!state.advance(live, view.traveler, view.tick, view.blend, now)) return {};
  Shot shot = state.shot_from(free_camera(view, state.active->far_plane()));
  shot.detail.reach = FLT_MAX;
  shot.detail.overscan = kFreeOverscan;
  return state.active->frames.build(live, state.shown, shot, state.bursts, state.advance_clock(now));
}

}  // namespace dw
