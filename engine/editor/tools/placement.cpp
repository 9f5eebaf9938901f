#include "editor/tools/placement.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/limits.h"

namespace dw::editor {
namespace {

constexpr int kMetreDecimals = 3;
constexpr int kDegreeDecimals = 2;
constexpr int kScaleDigits = 4;
constexpr int kFurtherDecimals = 3;
/// What a few products of float matrices lose: of a length, and in degrees.
constexpr double kFloatNoise = 1e-6;
constexpr double kAngleNoise = 5e-5;
/// A small offset may be the difference of two that are this large, and has their noise.
constexpr float kUsualMetres = 10;
/// Below this cosine of the turn about Y, X and Z turn about one axis.
constexpr double kGimbalLock = 1e-4;

double rounded(double value, int decimals) {
  const double steps = std::pow(10.0, decimals);
  return std::round(value * steps) / steps + 0.0;  // The sum turns -0 into 0.
}

void settle(double& stored, double value, int decimals) {
  if (std::abs(value - stored) >= 0.5 * std::pow(10.0, -decimals)) stored = rounded(value, decimals);
}

/// Keeps the old number, or else takes a round one, if that is within `noise`. Otherwise it keeps more digits.
void restate(double& stored, double value, int decimals, double noise) {
  if (std::abs(value - stored) <= noise) return;
  stored = rounded(value, decimals);
  if (std::abs(value - stored) > noise) stored = rounded(value, decimals + kFurtherDecimals);
}

int scale_decimals(float factor) {
  return kScaleDigits - 1 - static_cast<int>(std::floor(std::log10(std::abs(factor))));
}

double degrees_of(double y, double x) { return std::atan2(y, x) * 180 / std::numbers::pi; }
double degrees_apart(double a, double b) { return std::abs(std::remainder(a - b, 360)); }

/// The angles about X, then Y, then Z that make this turn.
Triple angles_of(const Mat44& turn, const Triple& near) {
  const double level = std::hypot(turn(0, 0), turn(1, 0));
  const double y = degrees_of(-turn(2, 0), level);
  if (level < kGimbalLock) return {degrees_of(-turn(1, 2), turn(1, 1)) + (y > 0 ? near[2] : -near[2]), y, near[2]};

  const Triple usual{degrees_of(turn(2, 1), turn(2, 2)), y, degrees_of(turn(1, 0), turn(0, 0))};
  const Triple flipped{usual[0] + 180, 180 - y, usual[2] + 180};
  // Y is left out, so that an upright thing stays at [0, y, 0] however far it is turned.
  const auto tilt_from_near = [&](const Triple& angles) {
    return degrees_apart(angles[0], near[0]) + degrees_apart(angles[2], near[2]);
  };
  return tilt_from_near(flipped) + 1 < tilt_from_near(usual) ? flipped : usual;
}

/// The cosine between two axes, below which they count as square. That is a millimetre in a metre.
constexpr float kMaxShear = 1e-3F;
/// More is rounded away coming out of a group than going in, so that there and back gives the old numbers.
constexpr double kSlackComingOut = 20;

Mat44 frame_of(Lineage lineage) {
  Mat44 frame = Mat44::sIdentity();
  for (const Placement& placement : lineage) frame = frame * placement.matrix();
  return frame;
}

bool is_sheared(const Mat44& frame) {
  const Vec3 x = frame.GetAxisX().Normalized();
  const Vec3 y = frame.GetAxisY().Normalized();
  const Vec3 z = frame.GetAxisZ().Normalized();
  return Vec3(x.Dot(y), y.Dot(z), z.Dot(x)).Abs().ReduceMax() > kMaxShear;
}

Result<> check_numbers(Lineage lineage) {
  for (const Placement& each : lineage) {
    const Vec3 scale = to_vec3(each.scale).Abs();
    const float farthest = Vec3::sMax(scale, to_vec3(each.position).Abs()).ReduceMax();
    if (scale.ReduceMin() < kMinScale || farthest > kMaxCoordinate) {
      return fail(ErrorCode::Invalid, "mend the position or scale of ", quote(each.id), " first");
    }
  }
  return {};
}

}  // namespace

Vec3 to_vec3(const Triple& triple) {
  return {static_cast<float>(triple[0]), static_cast<float>(triple[1]), static_cast<float>(triple[2])};
}

Mat44 Placement::turn() const { return Mat44::sRotation(Quat::sEulerAngles(to_vec3(rotation) * (kPi / 180))); }

void Placement::set_position(Vec3 local, const Mat44& parent) {
  const Vec3 stretch = axis_lengths(parent);
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const auto further_decimals = static_cast<int>(std::lround(std::log10(std::max(stretch[axis], 1.0F))));
    settle(position[axis], local[axis], kMetreDecimals + further_decimals);
  }
}

void Placement::set_turn(const Mat44& turn) {
  const Triple angles = angles_of(turn, rotation);
  for (uint32_t axis = 0; axis < 3; ++axis) {
    if (rounded(degrees_apart(angles[axis], rotation[axis]), kDegreeDecimals) == 0) continue;
    const double angle = rounded(std::remainder(angles[axis], 360), kDegreeDecimals);
    rotation[axis] = angle == -180 ? 180 : angle;
  }
}

void Placement::set_scale(Vec3 factors) {
  for (uint32_t axis = 0; axis < 3; ++axis) settle(scale[axis], factors[axis], scale_decimals(factors[axis]));
}

void Placement::set_matrix(const Mat44& local, double slack) {
  Vec3 signs = to_vec3(scale).GetSign();
  if (local.PreScaled(signs).GetDeterminant3x3() < 0) signs.SetX(-signs.GetX());
  const Vec3 offset = local.GetTranslation();
  const Triple angles = angles_of(upright_axes(local.PreScaled(signs)), rotation);
  const Vec3 factors = axis_lengths(local) * signs;
  for (uint32_t axis = 0; axis < 3; ++axis) {
    restate(position[axis], offset[axis], kMetreDecimals,
            slack * kFloatNoise * std::max(offset.Length(), kUsualMetres));
    if (degrees_apart(angles[axis], rotation[axis]) > slack * kAngleNoise) {
      restate(rotation[axis], std::remainder(angles[axis], 360), kDegreeDecimals, slack * kAngleNoise);
    }
    restate(scale[axis], factors[axis], scale_decimals(factors[axis]), slack * kFloatNoise * std::abs(factors[axis]));
  }
}

Triple tidy_point(Vec3 point) {
  return {rounded(point[0], kMetreDecimals), rounded(point[1], kMetreDecimals), rounded(point[2], kMetreDecimals)};
}

Mat44 upright_axes(const Mat44& frame) {
  const Vec3 x = frame.GetAxisX().NormalizedOr(Vec3::sAxisX());
  const Vec3 y = (frame.GetAxisY() - x * x.Dot(frame.GetAxisY())).NormalizedOr(x.GetNormalizedPerpendicular());
  const Vec3 z = x.Cross(y);
  return {Vec4(x, 0), Vec4(y, 0), Vec4(z.Dot(frame.GetAxisZ()) < 0 ? -z : z, 0), Vec3::sZero()};
}

Mat44 inverse_frame(const Mat44& frame) { return frame.Inversed3x3().PreTranslated(-frame.GetTranslation()); }

Result<Placement> placement_under(Lineage object, Lineage parent) {
  Placement placement = object.back();
  // The ancestors that both have cancel out, and would only add rounding.
  const auto shared = std::ranges::mismatch(object.first(object.size() - 1), parent).in2 - parent.begin();
  object = object.subspan(shared);
  parent = parent.subspan(shared);
  DW_TRY(check_numbers(object));
  DW_TRY(check_numbers(parent));

  const Mat44 local = inverse_frame(frame_of(parent)) * frame_of(object);
  if (!is_sheared(local)) {
    placement.set_matrix(local, parent.empty() ? kSlackComingOut : 1);
    return placement;
  }
  const bool is_sheared_now = is_sheared(frame_of(object));
  return fail(ErrorCode::Invalid, quote(placement.id), " would change its shape: it is turned, and ",
              is_sheared_now ? "the group that it is in" : "the new parent", " is scaled unevenly. ",
              is_sheared_now ? "Give that group an even scale first" : "Put both in a group instead");
}

}  // namespace dw::editor
