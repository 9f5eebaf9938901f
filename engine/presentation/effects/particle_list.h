#pragma once

#include "components/looks/environment.h"
#include "components/looks/particles.h"
#include "core/nearest.h"
#include "core/time.h"
#include "presentation/frame_generated.h"
#include "presentation/scene/drawing/culling.h"

namespace dw {

inline constexpr size_t kMaxFrameParticles = 4096;
/// Emitters and bursts together.
inline constexpr size_t kMaxFrameEmitters = 48;
inline constexpr size_t kMaxBursts = 32;

struct Burst {
  ParticleStyle style;
  Vec3 position = Vec3::sZero();
  Millis began = 0;
  uint32_t seed = 0;
};

/// The particles of one frame. None is kept from frame to frame: each is a function of its emitter and the time, so
/// everyone sees the same, and an emitter out of sight costs nothing.
class ParticleList {
 public:
  ParticleList(const Environment& environment, size_t sprites);

  void clear(const CameraView& camera);
  /// These must last until finish(). `seconds` is on any steady clock for an emitter, and since it began for a burst.
  void add_emitter(const Culler& culler, const Particles& emitter, const Pose& owner, uint32_t sprite, uint32_t seed,
                   double seconds);
  void add_burst(const Culler& culler, const Burst& burst, double seconds);

  void finish();
  /// For each of the scene's sprites, the farthest emitter's first.
  const std::vector<std::vector<view::Particle>>& runs() const { return particles_; }

 private:
  struct Source {
    const ParticleStyle* style = nullptr;
    Pose pose;
    uint32_t sprite = 0;
    uint32_t seed = 0;
    double seconds = 0;
    bool is_burst = false;

    uint32_t most_alive() const {
      return is_burst ? style->count : static_cast<uint32_t>(style->rate * style->seconds) + 2;
    }
  };

  void offer(const Culler& culler, const Source& source);
  void emit(const Source& source, uint32_t most);

  const Environment* environment_;
  /// What lights those that do not glow.
  Vec3 daylight_;
  Vec3 eye_ = Vec3::sZero();
  Nearest<Source, kMaxFrameEmitters> sources_;
  std::vector<std::vector<view::Particle>> particles_;
};

}  // namespace dw
