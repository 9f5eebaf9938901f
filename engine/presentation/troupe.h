#pragma once

#include <map>

#include "presentation/loadout.h"
#include "presentation/motion_cache.h"

namespace dw {

/// All that drawing one traveler takes.
struct ShownTraveler {
  /// Zero for the player's own.
  PlayerId id{};
  ActorProfile profile;
  ShownLoadout loadout;
  ShownPose pose;
  Gait gait;
};

/// The travelers of a place, and which of its objects are hidden. It outlives scenes, so that a live edit is not seen.
class Troupe {
 public:
  struct Remote {
    ShownTraveler shown;
    MotionCache motion;
    /// Played up to `played_at`, whenever a sample arrives or a frame is drawn.
    Gait gait;
    Millis played_at = 0;
  };

  /// Carries everyone over into a new revision of the same place. `rig` may be null, and must outlive its use.
  void change_scene(const Rig* rig, const DrawnPlatforms& previous, const DrawnPlatforms& next);

  /// The record must be valid. On failure nothing changes.
  Result<> apply(const Record& record, Millis now, const DrawnPlatforms& platforms);

  /// Brings every traveler to the instant of a frame.
  void advance(const OwnTraveler& own, Millis now, const DrawnPlatforms& platforms);

  const ShownTraveler& own() const { return own_; }
  /// One that has no sample yet cannot be shown.
  const std::map<PlayerId, Remote>& remotes() const { return remotes_; }
  /// Sorted.
  std::span<const std::string> hidden_objects() const { return hidden_objects_; }

 private:
  float stride() const;
  void replace_all(const Baseline& baseline, Millis now, const DrawnPlatforms& platforms);
  Result<> change(const Delta& delta, Millis now, const DrawnPlatforms& platforms);
  void put(const Actor& actor, Millis now, const DrawnPlatforms& platforms);
  void add_sample(Remote& remote, const ActorMotion& motion, Millis now, const DrawnPlatforms& platforms) const;
  void play_gait(Remote& remote, Millis now) const;
  void hide(std::span<const std::string> objects);
  void move_own(const ActorPose& pose, Millis elapsed_ms, const DrawnPlatforms& platforms);

  const Rig* rig_ = nullptr;
  std::map<PlayerId, Remote> remotes_;
  std::vector<std::string> hidden_objects_;
  ShownTraveler own_;
  /// The last one that could be shown.
  std::optional<ActorPose> own_pose_;
  std::optional<Millis> advanced_at_;
};

}  // namespace dw
