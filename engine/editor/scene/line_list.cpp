#include "editor/scene/line_list.h"

#include "editor/scene/draft_scene.h"

namespace dw::editor {
namespace {

constexpr uint32_t kCircleSegments = 40;
// In metres.
constexpr float kArrowHead = 0.25F;
constexpr float kFootprintRadius = 0.4F;

}  // namespace

void LineList::line(Vec3 from, Vec3 to) {
  if (is_full()) return;
  ends_.insert(ends_.end(), {to_float3(from), to_float3(to)});
  colors_.push_back(color_);
}

void LineList::arrow(Vec3 from, Vec3 to) {
  const Vec3 back = (from - to).NormalizedOr(Vec3::sZero()) * kArrowHead;
  const Vec3 aside = back.Cross(Vec3::sAxisY()).NormalizedOr(Vec3::sAxisX()) * (kArrowHead / 2);
  line(from, to);
  line(to, to + back + aside);
  line(to, to + back - aside);
}

void LineList::box(const Mat44& frame, const AABox& box) {
  for (uint32_t corner = 0; corner < 8; ++corner) {
    for (const uint32_t axis : {1U, 2U, 4U}) {
      if ((corner & axis) == 0) line(frame * corner_of(box, corner), frame * corner_of(box, corner | axis));
    }
  }
}

void LineList::circle(Vec3 centre, Vec3 u, Vec3 v) {
  Vec3 previous = centre + u;
  for (uint32_t step = 1; step <= kCircleSegments; ++step) {
    const float angle = 2 * kPi * static_cast<float>(step) / kCircleSegments;
    const Vec3 next = centre + u * JPH::Cos(angle) + v * JPH::Sin(angle);
    line(std::exchange(previous, next), next);
  }
}

void LineList::sphere(Vec3 centre, float radius) {
  const Vec3 x(radius, 0, 0);
  const Vec3 y(0, radius, 0);
  const Vec3 z(0, 0, radius);
  circle(centre, x, y);
  circle(centre, y, z);
  circle(centre, z, x);
}

void LineList::footprint(Vec3 feet, float yaw) {
  const Vec3 ahead = yaw_rotation(yaw) * Vec3(0, 0, -kFootprintRadius);
  circle(feet, ahead, ahead.Cross(Vec3::sAxisY()));
  arrow(feet + ahead, feet + ahead * 3);
}

}  // namespace dw::editor
