#pragma once

#include "components/object.h"

namespace dw {

/// That one emitter or burst has alive at once.
inline constexpr uint32_t kMaxEmitterParticles = 2048;

/// How some particles are born, move and fade. A preset gives each member its value, and keys may change them.
struct ParticleStyle {
  /// Each second, for an emitter; at once, for a burst.
  float rate = 0;
  uint32_t count = 0;
  /// The longest that one lives.
  float seconds = 1;
  /// Metres across, at birth and at the end.
  float size = 0.2F;
  float end_size = 0.2F;
  /// In m/s, within `spread` radians of `direction`.
  float speed = 1;
  float spread = 0;
  Float3 direction{0, 1, 0};
  /// In m/s², downward.
  float gravity = 0;
  /// The box that they are born in.
  Float3 area{0, 0, 0};
  Color color = 0xFFFFFF;
  Color end_color = 0xFFFFFF;
  float opacity = 1;
  /// Zero is lit by the place. More shines by itself, and from 1 on adds to what is behind it.
  float glow = 0;

  // Only presets set these.
  /// The share of its speed that air takes each second.
  float drag = 0;
  /// Metres that it strays from its path.
  float wander = 0;
  /// Seconds of its path that it is drawn out over.
  float trail = 0;
  /// From a clean spot, at 0, to a ragged puff.
  float raggedness = 0;
  /// The share of its life over which it appears.
  float fade_in = 0.1F;
};

struct Particles {
  uint32_t object = 0;
  ParticleStyle style;
  /// Null for a soft spot.
  std::shared_ptr<const ImageAsset> image;
  Vec3 offset = Vec3::sZero();

  static Declaration<Particles> declare();
  void attach(const Owner& owner) { offset = owner.frame.stretch().Multiply3x3(offset); }
};

/// `"burst": preset`, and the keys that change it.
const Type<ParticleStyle>& burst_type();

}  // namespace dw
