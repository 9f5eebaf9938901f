#pragma once

#include <array>
#include <map>

#include "content/content.h"
#include "core/limits.h"
#include "presentation/actors/motion_cache.h"
#include "presentation/actors/speakers.h"
#include "presentation/records.h"

namespace dw {

/// A profile's attachments as indices into the rig's, so that frames look nothing up by name.
class ShownLoadout {
 public:
  ShownLoadout() = default;
  /// Leaves out what the rig lacks, and what would take the traveler past kMaxCarriedInstances. `rig` may be null.
  ShownLoadout(const ActorProfile& profile, const Rig* rig);

  std::span<const uint32_t> attachments() const { return std::span(indices_).first(count_); }

 private:
  std::array<uint32_t, kMaxEquippedSlots> indices_{};
  size_t count_ = 0;
};

/// In a crowd this large, travelers come and go all the time at the edge of what a client is told. They then grow and
/// shrink for about as long as their samples last, instead of popping.
inline constexpr size_t kCrowdSize = 224;
inline constexpr Millis kGrowMs = 250;
inline constexpr size_t kMaxShrinking = 32;

/// All that drawing one traveler takes.
struct ShownTraveler {
  PlayerId id{};
  ActorProfile profile;
  ShownLoadout loadout;
  ShownPose pose;
  Gait gait;
  /// Since the frame before.
  Footfall footfall = Footfall::None;
  /// From 0 to 1.
  float size = 1;
  /// Metres covered by one loop of its walk, once its performance has said.
  std::optional<float> stride{};
  std::optional<Rehearsed> rehearsal{};
  // As Speakers has them.
  bool is_talking = false;
  float mouth = 0;
};

class Cast;

/// The travelers of a place, and which of its objects are hidden.
class ShownTravelers {
 public:
  struct Remote {
    ShownTraveler shown;
    MotionCache motion;
    /// Played up to `played_at`, whenever a sample arrives or a frame is drawn.
    Gait gait;
    Millis played_at = 0;
    /// Its latest sample, when that rides a platform which no frame has shown yet.
    std::optional<ActorMotion> waiting;
    /// When it has its full size, or if it has gone, none.
    Millis resized_at = 0;
  };

  /// `rig` may be null, and must outlive its use.
  void change_rig(const Rig* rig);
  /// Riders of a platform that `next` lacks stay where `previous` drew them.
  void change_bodies(const DrawnBodies& previous, const DrawnBodies& next);

  /// The record must be valid. On failure nothing changes.
  Result<> apply(const Record& record, Millis now, const DrawnBodies& bodies);

  Speakers& speakers() { return speakers_; }

  /// Brings every traveler to the instant of a frame. `own` may be null.
  void advance(const OwnTraveler* own, Millis now, Millis elapsed_ms, const DrawnBodies& bodies, const Cast& cast);

  /// Each is null when there is no such traveler to show.
  const ShownTraveler* own() const { return has_own_ ? &own_ : nullptr; }
  const ShownTraveler* find(PlayerId id) const;
  /// One that has no sample yet cannot be shown.
  const std::map<PlayerId, Remote>& remotes() const { return remotes_; }
  /// Those that have gone, and are still drawn.
  std::span<const Remote> shrinking() const { return shrinking_; }
  /// Sorted.
  std::span<const std::string> hidden_objects() const { return hidden_objects_; }

 private:
  float stride_of(const ShownTraveler& traveler) const;
  void replace_all(const Baseline& baseline, Millis now, const DrawnBodies& bodies);
  Result<> change(const Delta& delta, Millis now, const DrawnBodies& bodies);
  void remove(PlayerId id, bool shrinks, Millis now);
  void put(const Actor& actor, Millis now, const DrawnBodies& bodies);
  void add_sample(Remote& remote, const ActorMotion& motion, Millis now, const DrawnBodies& bodies) const;
  void play_gait(Remote& remote, Millis now) const;
  void hide(std::span<const std::string> objects);
  void advance_remote(Remote& remote, Millis now, bool is_slow, const DrawnBodies& bodies) const;
  void advance_own(const OwnTraveler& own, Millis elapsed_ms, const DrawnBodies& bodies);
  void move_own(const ActorPose& pose, const DrawnBodies& bodies);

  const Rig* rig_ = nullptr;
  std::optional<float> rig_stride_;
  std::map<PlayerId, Remote> remotes_;
  std::vector<Remote> shrinking_;
  std::vector<std::string> hidden_objects_;
  ShownTraveler own_;
  bool has_own_ = false;
  Speakers speakers_;
};

}  // namespace dw
