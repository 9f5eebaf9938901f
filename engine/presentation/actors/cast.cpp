#include "presentation/actors/cast.h"

namespace dw {

std::shared_ptr<Animator> Animators::obtain(const std::shared_ptr<const Character>& character,
                                            const std::shared_ptr<const CueSet>& cues, float scale) {
  std::erase_if(made_, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<Animator>& known = made_[{character.get(), cues.get(), scale}];
  std::shared_ptr<Animator> animator = known.lock();
  // The deleter keeps the cues for it.
  if (!animator)
    known = animator = {new Animator(character, cues->all(), scale), [cues](Animator* own) { delete own; }};
  return animator;
}

void Cast::begin(const Setting& setting) {
  std::erase_if(members_, [&](const auto& entry) { return entry.second.frame != frame_; });
  ++frame_;
  setting_ = setting;
}

Cast::Member& Cast::advance(Id id, Animator& animator, const Direction& direction) {
  Member& member = members_[id];
  member.id = id;
  member.frame = frame_;
  member.performance.advance(animator, direction, setting_.elapsed);
  const Playback& playback = member.performance.playback();
  if (const Cue* cue =
          playback.marked_end > playback.marked_first ? find_cue(animator.cues(), playback.marked.key) : nullptr) {
    cue->for_each_marker(playback.marked_first, playback.marked_end, [&](const CueMarker& marker, Tick) {
      if (!marker.sound.empty()) setting_.sounds->add_effect(marker.sound, direction.root.GetTranslation());
    });
  }
  return member;
}

std::span<const Mat44> Cast::pose(Member& member, Animator& animator, const Direction& direction, Part part) {
  Performance& performance = member.performance;
  const bool is_near = direction.root.GetTranslation().IsClose(setting_.camera, JPH::Square(kFinesseRange));
  if (!is_near) return performance.pose(animator, direction, nullptr);

  const Character& character = animator.character();
  const Anatomy& anatomy = character.skeleton->model().anatomy;
  const bool has_use =
      character.plants_feet || character.looks_around || !anatomy.springs.empty() || !anatomy.blink.empty();
  const Result<Humanoid>& body = character.skeleton->humanoid;
  const AABox& bounds = character.skeleton->model().bounds;
  const Vec3 face = direction.root * (body               ? body->bone_frame(bone(Bone::Head)).GetTranslation()
                                      : bounds.IsValid() ? bounds.GetCenter()
                                                         : Vec3::sZero());
  const auto id = std::to_underlying(member.id);
  attention_.add_character(id, face, performance.playback().cue.weight > 0);
  if (!has_use || (part != Part::Own && setting_.finesse == 0)) return performance.pose(animator, direction, nullptr);

  setting_.finesse -= part != Part::Own;
  Finesse finesse{setting_.ground, std::nullopt, setting_.swings};
  if (character.looks_around) {
    const Attention::Sight* sight =
        attention_.choose(id, face, -direction.facing.RotateAxisZ(), member.sight, part != Part::Npc);
    member.sight = sight ? sight->id : 0;
    if (sight) finesse.sight = sight->position;
  }
  return performance.pose(animator, direction, &finesse);
}

const Performance* Cast::find(Id id) const {
  const auto found = members_.find(id);
  return found == members_.end() ? nullptr : &found->second.performance;
}

}  // namespace dw
