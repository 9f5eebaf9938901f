#pragma once

#include "presentation/actors/cast.h"
#include "presentation/actors/npc_motion.h"
#include "presentation/scene/prop_motion.h"

namespace dw {

/// All that moves in a place, as of the latest frame. It outlives scenes, so that a live edit is not seen.
class ShownPlace {
 public:
  template <class Motion>
  struct Shown {
    std::string id;
    /// Names its nameplate and its sound.
    BodyKey key{};
    Motion motion;
  };

  /// The record must be valid. On failure nothing changes.
  Result<> apply(const Record& record, Millis now) { return travelers_.apply(record, now, bodies_); }
  /// `rig` may be null, and must outlive its use.
  void change_rig(const Rig* rig) { travelers_.change_rig(rig); }

  /// Brings everything to the instant of a frame. `live` is of a place of `content`; `own` is null for a free camera.
  void advance(const std::shared_ptr<const Content>& content, const LivePlace& live, const OwnTraveler* own,
               Moment moment, Millis now);

  Moment moment() const { return moment_; }
  const ShownTravelers& travelers() const { return travelers_; }
  Speakers& speakers() { return travelers_.speakers(); }
  /// Since the frame before.
  Millis elapsed_ms() const { return elapsed_ms_; }
  /// Drawing moves it on, since it is there that a character is posed.
  Cast& cast() { return cast_; }
  const DrawnBodies& bodies() const { return bodies_; }
  /// Both in the order of the live place's.
  std::span<const Shown<NpcMotion>> npcs() const { return npcs_; }
  std::span<const Shown<PropMotion>> props() const { return props_; }

 private:
  void move_bodies(const LivePlace& live, Millis elapsed_ms);

  /// What the bodies point into. Records are placed by them until the next frame, even in a later generation.
  std::shared_ptr<const Content> content_;
  DrawnBodies bodies_;
  ShownTravelers travelers_;
  std::vector<Shown<NpcMotion>> npcs_;
  std::vector<Shown<PropMotion>> props_;
  Cast cast_;
  Moment moment_;
  Millis elapsed_ms_ = 0;
  std::optional<Millis> advanced_at_;
};

}  // namespace dw
