#include "presentation/draw_list.h"

#include <algorithm>

#include "presentation/budgets.h"
#include "presentation/view_encoding.h"

namespace dw {
namespace {

constexpr Color kNoTint = 0xFFFFFF;

template <class Runs>
size_t total_size(const Runs& runs) {
  size_t total = 0;
  for (const auto& run : runs) total += run.size();
  return total;
}

}  // namespace

DrawList::DrawList(const ScenePlan& plan)
    : plan_(&plan), moving_(plan.moving.size()), palettes_(plan.palettes.size()), tints_(plan.palettes.size()) {}

void DrawList::clear(Vec3 focus) {
  focus_ = focus;
  builder_.Clear();
  for (auto& matrices : moving_) matrices.clear();
  for (auto& matrices : palettes_) matrices.clear();
  for (auto& tints : tints_) tints.clear();
  lights_.clear();
  nameplates_.clear();
}

void DrawList::add(const Drawable& drawable, const Mat44& owner) {
  for (const auto& [transform, batch] : drawable.rigid) moving_[batch].push_back(owner * transform);
  for (const auto& [transform, batch] : drawable.skinned) {
    const Mat44 model = owner * transform;
    for (const Mat44& matrix : plan_->palettes[batch].rest) palettes_[batch].push_back(model * matrix);
    tints_[batch].push_back(kNoTint);
  }
}

void DrawList::add_palette(uint32_t batch, std::span<const Mat44> palette, Color tint) {
  palettes_[batch].insert(palettes_[batch].end(), palette.begin(), palette.end());
  tints_[batch].push_back(tint);
}

void DrawList::add_light(const PointLight& light, Vec3 position) {
  const float distance_sq = (position - focus_).LengthSq();
  lights_.insert(std::ranges::upper_bound(lights_, distance_sq, {}, &RankedLight::distance_sq),
                 {distance_sq, {to_view(position), light.color, light.intensity, light.range}});
  if (lights_.size() > kMaxFrameLights) lights_.pop_back();
}

void DrawList::add_nameplate(PlayerId id, std::string_view name, float x, float y, float distance) {
  const auto text = builder_.CreateString(name);
  nameplates_.push_back(view::CreateNameplate(builder_, std::to_underlying(id), text, x, y, distance));
}

size_t DrawList::palette_size() const { return total_size(palettes_); }

template <class Runs>
flatbuffers::Offset<flatbuffers::Vector<uint32_t>> DrawList::write_counts(const Runs& runs) {
  uint32_t* counts = nullptr;
  const auto vector = builder_.CreateUninitializedVector(runs.size(), &counts);
  for (const auto& run : runs) *counts++ = static_cast<uint32_t>(run.size());
  return vector;
}

flatbuffers::Offset<flatbuffers::Vector<uint32_t>> DrawList::write_tints() {
  uint32_t* colors = nullptr;
  const auto vector = builder_.CreateUninitializedVector(total_size(tints_), &colors);
  for (const auto& tints : tints_) colors = std::ranges::copy(tints, colors).out;
  return vector;
}

flatbuffers::Offset<flatbuffers::Vector<const view::Light*>> DrawList::write_lights() {
  view::Light* lights = nullptr;
  const auto vector = builder_.CreateUninitializedVectorOfStructs(lights_.size(), &lights);
  std::ranges::transform(lights_, lights, &RankedLight::light);
  return vector;
}

ByteView DrawList::finish(Generation generation, const CameraView& camera, const view::Census& census) {
  const view::Camera lens(to_view(camera.position), to_view(camera.focus), kCameraFovDegrees, camera.near, camera.far);
  const auto moving_counts = write_counts(moving_);
  const auto moving_matrices = write_matrices(builder_, moving_);
  const auto rig_counts = write_counts(tints_);
  const auto palette = write_matrices(builder_, palettes_);
  const auto tints = write_tints();
  const auto lights = write_lights();
  const auto nameplates = builder_.CreateVector(nameplates_);
  builder_.Finish(view::CreateFrame(builder_, kViewFormat, generation, &lens, moving_counts, moving_matrices,
                                    rig_counts, palette, tints, lights, nameplates, &census));
  return {builder_.GetBufferPointer(), builder_.GetSize()};
}

}  // namespace dw
