#pragma once

#include <optional>
#include <vector>

#include "core/math.h"
#include "core/time.h"

namespace dw {

/// How far each light in view was lit in the frame before. It knows a light by where it is, so it outlasts a scene.
class LightFades {
 public:
  /// From dark to fully lit.
  static constexpr Millis kFadeMs = 400;

  /// What was noted since the last call becomes the frame before.
  void begin(Millis now);
  /// The most that a level may change in this frame.
  float step() const { return step_; }

  /// From 0 to 1. Nothing for a light that was out of view.
  std::optional<float> level_before(Vec3 position) const;
  void note(Vec3 position, float level);

 private:
  struct Noted {
    /// How far along one line it lies, which they are sorted by.
    float key = 0;
    float level = 0;
    Float3 position;
  };

  std::vector<Noted> before_;
  std::vector<Noted> noted_;
  Millis began_ = 0;
  float step_ = 1;
};

}  // namespace dw
