#pragma once

#include <vector>

#include "presentation/scene/drawing/frame_context.h"
#include "presentation/scene/shown_place.h"

namespace dw {

/// Adds a place's travelers to a frame, the nearest first. The plan must outlive it.
class TravelerDrawer {
 public:
  TravelerDrawer(const ScenePlan& plan, Animators& animators);

  /// `shown` must have followed `live`.
  void draw(const FrameContext& frame, const LivePlace& live, const ShownPlace& shown, const Detail& detail);
  /// Of the last frame.
  view::Census take_census(const ShownTravelers& travelers, size_t palette_size) const;

 private:
  struct Candidate {
    float distance_sq = 0;
    const ShownTraveler* traveler = nullptr;
  };

  /// One traveler in one frame.
  struct Subject {
    const ShownTraveler& traveler;
    bool is_own = false;
    /// The motor's frame, at the size that it has grown to.
    Mat44 body;
  };

  /// Among the plan's. Nothing while its own is not loaded.
  std::optional<size_t> avatar_of(const ShownTraveler& traveler) const;
  Direction direct(const FrameContext& frame, const LivePlace& live, const Subject& subject,
                   const Avatar& avatar) const;
  /// These give the height of its top over its centre, if the traveler was drawn. What it carries gives light either
  /// way.
  std::optional<float> draw_traveler(const FrameContext& frame, const LivePlace& live, const ShownTraveler& traveler,
                                     bool is_own);
  std::optional<float> draw_figure(const FrameContext& frame, const Subject& subject);
  std::optional<float> draw_avatar(const FrameContext& frame, const LivePlace& live, const Subject& subject,
                                   size_t index);
  void draw_hands(const FrameContext& frame, const LivePlace& live, const ShownTraveler& own) const;

  const ScenePlan* plan_;
  /// One for each of the plan's avatars.
  std::vector<std::shared_ptr<Animator>> animators_;
  /// Room for the largest.
  std::vector<Mat44> palette_;
  std::vector<Candidate> candidates_;
  /// Sorted.
  std::vector<PlayerId> holders_;

  // Of the frame in the making.
  size_t matrices_left_ = 0;
  uint32_t attachments_ = 0;
  uint32_t stand_ins_ = 0;
};

}  // namespace dw
