#pragma once

#include "presentation/shot.h"
#include "presentation/shown_place.h"

namespace dw {

/// Adds all of a place but its travelers to a frame. The plan must outlive it.
class ObjectDrawer {
 public:
  explicit ObjectDrawer(const ScenePlan& plan);

  /// `shown` must have followed `live`.
  void draw(const Shot& shot, const LivePlace& live, const ShownPlace& shown);

 private:
  /// One copy of some looks.
  struct Appearance {
    /// With its animation.
    Pose pose;
    /// Names its sound.
    BodyKey key{};
    Gait gait;
    double clip_seconds = 0;
  };

  static Appearance appearance_of(const Object& object, const Pose& pose, BodyKey key, double seconds);

  Pose pose_of(const FrameObject& object, const LivePlace& live, const ShownPlace& shown) const;
  void draw_authored(const Shot& shot, const LivePlace& live, const ShownPlace& shown);
  void draw_npc(const Shot& shot, const FrameObject& object, Appearance appearance, const ShownPlace& shown);
  void draw_props(const Shot& shot, const LivePlace& live, const ShownPlace& shown);
  void draw_spawned(const Shot& shot, const Template& source, const Appearance& appearance);
  void draw_looks(const Shot& shot, const Looks& looks, const Appearance& appearance);
  void draw_puppet(const Shot& shot, uint32_t index, const Appearance& appearance);

  const ScenePlan* plan_;
  /// One for each of the plan's objects.
  std::vector<Pose> poses_;
  /// Each holds its own copy of its clips, so puppets that are alike share one.
  std::vector<Animator> animators_;
  std::vector<size_t> animator_of_puppet_;
  std::vector<uint32_t> spawned_counts_;
  /// Room for the largest.
  std::vector<Mat44> palette_;
};

}  // namespace dw
