#pragma once

#include "presentation/scene/drawing/frame_context.h"
#include "presentation/scene/shown_place.h"

namespace dw {

/// Adds all of a place but its travelers to a frame. The plan must outlive it.
class ObjectDrawer {
 public:
  ObjectDrawer(const ScenePlan& plan, Animators& animators);

  /// `shown` must have followed `live`.
  void draw(const FrameContext& frame, const LivePlace& live, const ShownPlace& shown);

 private:
  /// One copy of some looks.
  struct Appearance {
    /// With its animation.
    Pose pose;
    /// The same, but for an animation of one node, which is only in `pose`.
    Pose whole;
    /// Names its sound.
    BodyKey key{};
    double clip_seconds = 0;
    /// Both null unless it is an NPC.
    const LiveNpc* npc = nullptr;
    const NpcMotion* motion = nullptr;
    /// What a script has said of it, or of a group around it.
    std::optional<bool> is_shown{};
    /// May be null.
    const Look* look = nullptr;
    /// May be null.
    const Mat44* dragged = nullptr;

    void dress(const LivePlace& live, std::string_view id);
  };

  static Appearance appearance_of(const Looks& looks, const Pose& pose, BodyKey key, double seconds);

  Pose pose_of(const FrameObject& object, const LivePlace& live, const ShownPlace& shown) const;
  void draw_authored(const FrameContext& frame, const LivePlace& live, const ShownPlace& shown);
  static void walk(const FrameContext& frame, const LiveNpc& npc, const NpcMotion& motion, Appearance& appearance);
  void draw_props(const FrameContext& frame, const LivePlace& live, const ShownPlace& shown);
  const Looks& looks_of(const Template& source) const {
    return plan_->templates[&source - plan_->place->templates.data()];
  }
  void draw_spawned(const FrameContext& frame, const Template& source, const Appearance& appearance);
  void draw_looks(const FrameContext& frame, const Looks& looks, const Appearance& appearance);
  static Direction direct(const FrameContext& frame, const Looks& looks, const Appearance& appearance,
                          const Mat44& root);
  void draw_animated(const FrameContext& frame, const Looks& looks, const Appearance& appearance, const Mat44& owner);
  static void draw_effects(const FrameContext& frame, const Looks& looks, const Appearance& appearance,
                           const Mat44& owner);

  const ScenePlan* plan_;
  /// One for each of the plan's objects.
  std::vector<Pose> poses_;
  std::vector<std::optional<bool>> are_shown_;
  /// One for each of the plan's animated models. Null for a loop.
  std::vector<std::shared_ptr<Animator>> animators_;
  /// Each holds its own copy of its keys, so models that play the same loop share one.
  std::map<const Clip*, ClipSampler> loops_;
  std::vector<Mat44> nodes_;
  std::vector<uint32_t> spawned_counts_;
  /// Room for the largest.
  std::vector<Mat44> palette_;
};

}  // namespace dw
