#include "editor/tools/regrouping.h"

#include <algorithm>

#include "core/limits.h"

namespace dw::editor {
namespace {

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
