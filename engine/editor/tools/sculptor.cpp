#include "editor/tools/sculptor.h"

#include "physics/geometry.h"

// After physics/geometry.h, which brings the Jolt.h that this needs.
#include <Jolt/Geometry/RayTriangle.h>

namespace dw::editor {
namespace {

/// Of the radius, between the points of a path. Any closer only makes the world's file longer.
constexpr float kPointSpacing = 0.35F;
constexpr uint32_t kRimPoints = 48;
/// Metres over the ground.
constexpr float kRimLift = 0.08F;

/// Whatever stands on the ground is passed through.
std::optional<Vec3> first_ground(const Landscape& land, Vec3 from, Vec3 to) {
  float nearest = 1;
  land.collision->for_each_in({.center = from, .travel = to - from}, Mat44::sIdentity(),
                              [&](const physics::Triangle& face) {
                                nearest = std::min(nearest, JPH::RayTriangle(from, to - from, face.a, face.b, face.c));
                              });
  return nearest < 1 ? std::optional(from + (to - from) * nearest) : std::nullopt;
}

}  // namespace

void Sculptor::move(const DraftScene& scene, std::string_view terrain_id, const Stroke& settings,
                    const ViewCamera& camera, Pixel pixel, bool is_pressed) {
  rim_.clear();
  const Terrain* terrain = scene.place().find<Terrain>(terrain_id);
  if (!terrain) return;
  const Mat44 placement = scene.place().objects[terrain->object].pose.matrix() * terrain->transform;
  const Segment sight = camera.sight(pixel);
  const Mat44 to_terrain = inverse_frame(placement);
  const std::optional<Vec3> middle = first_ground(*terrain->landscape, to_terrain * sight.from, to_terrain * sight.to);
  if (!middle) return;

  if (is_pressed && !stroke_) {
    stroke_ = settings;
    stroke_->path.clear();
    land_ = terrain->landscape;
  }
  if (is_pressed) reach(*middle);
  const HeightField& field = (stroke_ ? *preview_ : terrain->landscape->relief).field();
  for (uint32_t step = 0; step <= kRimPoints; ++step) {
    const float angle = 2 * kPi * static_cast<float>(step) / kRimPoints;
    Vec3 point = *middle + Vec3(JPH::Cos(angle), 0, JPH::Sin(angle)) * settings.radius;
    point.SetY(field.height_at(point) + kRimLift);
    rim_.push_back(placement * point);
  }
}

void Sculptor::reach(Vec3 point) {
  std::vector<Float3>& path = stroke_->path;
  if (path.size() == kMaxStrokePoints) return;
  if (!path.empty() && horizontal(point - Vec3(path.back())).Length() < kPointSpacing * stroke_->radius) return;
  // To the centimetre, as the draft will have it.
  const auto rounded = [&](uint32_t axis) { return std::round(point[axis] * 100) / 100; };
  path.emplace_back(rounded(0), rounded(1), rounded(2));
  preview_ = land_->relief;
  preview_->cover(preview_->apply(*stroke_));
  has_changed_ = true;
}

std::vector<Float3> Sculptor::lift() {
  std::optional<Stroke> ended = std::exchange(stroke_, std::nullopt);
  return ended ? std::move(ended->path) : std::vector<Float3>();
}

void Sculptor::put_away() {
  rim_.clear();
  if (lift().empty()) return;
  preview_.reset();
  has_changed_ = true;
}

void Sculptor::show(const DraftScene& scene) {
  if (stroke_ || !preview_ || !std::ranges::contains(scene.place().all<Terrain>(), land_, &Terrain::landscape)) return;
  preview_.reset();
  has_changed_ = true;
}

void Sculptor::draw_rim(LineList& lines) const {
  lines.set_color(kReachColor);
  for (size_t point = 1; point < rim_.size(); ++point) lines.line(rim_[point - 1], rim_[point]);
}

std::optional<ShownRelief> Sculptor::take_relief() {
  if (!std::exchange(has_changed_, false)) return std::nullopt;
  return ShownRelief{land_->key, preview_ ? &*preview_ : &land_->relief};
}

}  // namespace dw::editor
