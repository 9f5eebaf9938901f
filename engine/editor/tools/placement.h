#pragma once

#include <array>
#include <span>
#include <string>

#include "core/error.h"
#include "core/math.h"

namespace dw::editor {

/// Doubles, so that a number which an edit leaves alone goes back into the document as its author wrote it.
using Triple = std::array<double, 3>;

Vec3 to_vec3(const Triple& triple);

/// An object's values as the world format states them: in its parent's frame, with the rotation in degrees.
struct Placement {
  std::string id;
  Triple position{0, 0, 0};
  Triple rotation{0, 0, 0};
  Triple scale{1, 1, 1};

  bool operator==(const Placement&) const = default;

  Mat44 turn() const;
  Mat44 matrix() const { return turn().PreScaled(to_vec3(scale)).PostTranslated(to_vec3(position)); }

  // These round what they store, and keep each number that is as good as the new one.

  /// To the millimetre, as measured outside the `parent` frame.
  void set_position(Vec3 local, const Mat44& parent);
  /// To a hundredth of a degree. Of the angles that give this turn, it takes those nearest to the old ones.
  void set_turn(const Mat44& turn);
  /// To four digits.
  void set_scale(Vec3 factors);
  /// A number is rounded only if that changes it by no more than `slack` times the noise of floats. Shear is lost.
  void set_matrix(const Mat44& local, double slack);
};

/// To the millimetre.
Triple tidy_point(Vec3 point);

/// A frame's axes at unit length and right angles. They are left-handed if it mirrors.
Mat44 upright_axes(const Mat44& frame);

Mat44 inverse_frame(const Mat44& frame);

/// An object's ancestors, the outermost first, and then the object. Empty for the place itself.
using Lineage = std::span<const Placement>;

/// What keeps an object as it is, under another parent. It takes the draft's own numbers and no compiled world, so it
/// is right whatever else is wrong with the draft. It fails if no position, rotation and scale would do.
Result<Placement> placement_under(Lineage object, Lineage parent);

}  // namespace dw::editor
