#include "editor/scene/rehearsal.h"

#include <numeric>

#include "physics/motor.h"

namespace dw::editor {
namespace {

using Kind = RehearsalRequest::Kind;

/// As though it were a traveler. Nothing if there is no such NPC, or nothing moves it.
std::optional<Avatar> avatar_of_npc(const Place& place, const std::string& id) {
  const Template* source = find_sorted(place.templates, id);
  const Object* object = source ? &source->object : place.find_object(id);
  const Npc* npc = source ? source->find<Npc>() : place.find<Npc>(id);
  if (!npc || !npc->character) return std::nullopt;
  Avatar avatar{{id, ""}, npc->character, object->pieces.front().transform.PostTranslated(Vec3(0, -kFeetOffset, 0))};
  avatar.meshes.resize(avatar.model().meshes.size());
  std::iota(avatar.meshes.begin(), avatar.meshes.end(), 0U);
  return avatar;
}

}  // namespace

bool Rehearser::ask(std::optional<RehearsalRequest> request, Millis now) {
  const bool is_same = request && request_ && request->kind == request_->kind && request->id == request_->id;
  if (!is_same) jumped_at_.reset();
  if (request && (!is_same || request->cues != request_->cues)) cued_at_ = now;
  if (is_same && request->jumps != request_->jumps) jumped_at_ = now;
  request_ = std::move(request);
  return !is_same;
}

std::shared_ptr<const Content> Rehearser::dress(const DraftScene& scene) const {
  if (!request_ || request_->kind == Kind::Traveler) return scene.still_life();
  const std::vector<Avatar>& listed = scene.content().avatars;
  const auto found = std::ranges::find(listed, request_->id, &Avatar::id);
  const std::optional<Avatar> avatar = request_->kind == Kind::Npc ? avatar_of_npc(scene.place(), request_->id)
                                       : found != listed.end()     ? std::optional(*found)
                                                                   : std::nullopt;
  if (!avatar) return scene.still_life();
  Content dressed = *scene.still_life();
  dressed.avatars = {*avatar};
  if (!dressed.rig) dressed.rig = Rig{*avatar, {0xFFFFFF}, {}};
  return std::make_shared<const Content>(std::move(dressed));
}

const Avatar* Rehearser::find_in(const Content& shown) const {
  if (!request_ || !shown.rig) return nullptr;
  if (request_->kind == Kind::Traveler) return &*shown.rig;
  return !shown.avatars.empty() && shown.avatars.front().id == request_->id ? &shown.avatars.front() : nullptr;
}

std::optional<OwnTraveler> Rehearser::traveler(const Content& shown, const DraftScene& scene, Millis now) const {
  const Avatar* avatar = find_in(shown);
  if (!avatar) return std::nullopt;
  const auto has = [&](Fact fact) { return (request_->facts & facts(fact)) != 0; };
  const Mobility& mobility = scene.content().mobility;
  const auto seconds = static_cast<float>((now - jumped_at_.value_or(now)) / 1000);
  const float height =
      seconds * (std::sqrt(2 * mobility.gravity * mobility.jump_height) - mobility.gravity * seconds / 2);
  const bool is_still = has(Fact::Sitting) || has(Fact::Climbing);

  const double ticks = now / kTickMs;
  return OwnTraveler{
      .pose = {.position = to_float3(scene.place().spawn + Vec3(0, kFeetOffset + std::max(height, 0.0F), 0)),
               .yaw = scene.place().spawn_yaw,
               .locomotion = Locomotion{is_still ? 0 : request_->speed, height <= 0 && !has(Fact::Climbing),
                                        normalize_angle(request_->direction), has(Fact::Climbing), has(Fact::Sitting)},
               .cue = request_->cue.empty() ? CueKey{} : cue_key(request_->cue),
               .cue_began = static_cast<Tick>(cued_at_ / kTickMs) + 1},
      .profile = {.attachments = request_->attachments, .avatar = avatar->id},
      .tick = static_cast<Tick>(ticks),
      .blend = static_cast<float>(ticks - std::floor(ticks)),
      .id = kId,
      .rehearsal =
          Rehearsed{static_cast<Facts>(request_->facts & facts(Fact::Carrying, Fact::Talking)), request_->stance}};
}

std::optional<RehearsalReport> Rehearser::report(const Content& shown, const DraftScene& scene,
                                                 const Playback* playback) const {
  const Avatar* avatar = find_in(shown);
  if (!avatar) return std::nullopt;
  const AABox& bounds = avatar->model().bounds;
  const float height = bounds.IsValid() ? bounds.GetSize().GetY() * avatar->scale() : 2 * kFeetOffset;
  RehearsalReport report{.center = to_float3(scene.place().spawn + Vec3(0, height / 2, 0)),
                         .height = height,
                         .yaw = scene.place().spawn_yaw};
  for (size_t index = 0; const Layer& layer : avatar->character->layers) {
    const auto* playing = playback ? &playback->layers[index++].states : nullptr;
    if (playing && !playing->empty() && playing->back().state < layer.states.size())
      report.states.push_back(layer.states[playing->back().state].id);
    for (const Transition& transition : layer.transitions) {
      const std::string stance = transition.stance.value_or("");
      if (!stance.empty() && !std::ranges::contains(report.stances, stance)) report.stances.push_back(stance);
    }
  }
  for (const Cue& cue : shown.cues->all()) {
    if (cue.clip.fits(avatar->skeleton())) report.cues.push_back(cue.id);
  }
  return report;
}

}  // namespace dw::editor
