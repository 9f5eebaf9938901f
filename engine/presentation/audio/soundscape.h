#pragma once

#include "components/sounds/sound.h"
#include "core/nearest.h"
#include "presentation/animation/gait.h"
#include "presentation/camera.h"

namespace dw {

inline constexpr size_t kMaxLoops = 8;
inline constexpr size_t kMaxFootsteps = 8;
inline constexpr size_t kMaxFrameEffects = 8;
/// Metres from the listener.
inline constexpr float kFootstepRange = 20;

/// What can be heard from the camera during one frame. It goes to the page's mixer, and never to the renderer.
class Soundscape {
 public:
  struct Listener {
    Float3 position{0, 0, 0};
    /// Level, and of unit length.
    Float3 forward{0, 0, -1};
  };

  struct Loop {
    /// Stays the same across frames and revisions.
    BodyKey id{};
    const Sound* sound = nullptr;
    Float3 position{0, 0, 0};
  };

  struct Footstep {
    Float3 position{0, 0, 0};
    /// In m/s.
    float speed = 0;
    bool is_own = false;
    bool is_landing = false;
    /// The name of its sound. Empty for a plain one.
    std::string_view surface{};
  };

  /// Of a cue's marker.
  struct Effect {
    std::string_view sound;
    Float3 position{0, 0, 0};
  };

  /// All that it is given must last until the next.
  void clear(const CameraView& camera, const Music& of_place);
  /// Of a zone that the player is in. The one with the fewest cubic metres counts.
  void add_music(const Music& music, float cubic_metres);
  /// These leave out what cannot be heard.
  void add_loop(BodyKey id, const Sound& sound, Vec3 position);
  void add_footfall(Footfall footfall, Vec3 position, float speed, bool is_own);
  void add_effect(std::string_view sound, Vec3 position);

  const Listener& listener() const { return listener_; }
  const Music& music() const { return *music_; }
  std::span<Footstep> footsteps() { return footsteps_.values(); }
  /// All nearest first.
  std::span<const Effect> effects() const { return effects_.values(); }
  std::span<const Loop> loops() const { return loops_.values(); }
  std::span<const Footstep> footsteps() const { return footsteps_.values(); }

 private:
  static inline const Music kSilence;

  Listener listener_;
  const Music* music_ = &kSilence;
  float music_cubic_metres_ = FLT_MAX;
  Nearest<Loop, kMaxLoops> loops_;
  Nearest<Footstep, kMaxFootsteps> footsteps_;
  Nearest<Effect, kMaxFrameEffects> effects_;
};

}  // namespace dw
