#include "presentation/scene/draw_list.h"

#include <algorithm>

#include "presentation/scene/view_encoding.h"

namespace dw {
namespace {

template <class Runs>
size_t total_size(const Runs& runs) {
  size_t total = 0;
  for (const auto& run : runs) total += run.size();
  return total;
}

}  // namespace

DrawList::DrawList(const ScenePlan& plan)
    : plan_(&plan),
      moving_(plan.moving.size()),
      moving_tints_(plan.moving.size()),
      palettes_(plan.palettes.size()),
      tints_(plan.palettes.size()) {
  nameplates_.reserve(kMaxNameplates);
}

void DrawList::clear(const CameraView& camera) {
  camera_ = camera;
  builder_.Clear();
  for (auto& matrices : moving_) matrices.clear();
  for (auto& matrices : palettes_) matrices.clear();
  for (auto& tints : tints_) tints.clear();
  for (auto& tints : moving_tints_) tints.clear();
  lights_.clear();
  nameplates_.clear();
}

void DrawList::add(const Drawable& drawable, const Mat44& owner, std::optional<Color> color) {
  for (const auto& [transform, batch, tint] : drawable.rigid)
    add_instance(batch, owner * transform, color.value_or(tint));
  for (const auto& [transform, batch, tint] : drawable.skinned) {
    const Mat44 model = owner * transform;
    for (const Mat44& matrix : plan_->palettes[batch].rest) palettes_[batch].push_back(model * matrix);
    tints_[batch].push_back(color.value_or(tint));
  }
}

void DrawList::add_instance(uint32_t batch, const Mat44& matrix, Color tint) {
  moving_[batch].push_back(matrix);
  if (plan_->moving[batch].key.is_tinted) moving_tints_[batch].push_back(tint);
}

void DrawList::add_palette(uint32_t batch, std::span<const Mat44> palette, Color tint) {
  palettes_[batch].insert(palettes_[batch].end(), palette.begin(), palette.end());
  tints_[batch].push_back(tint);
}

void DrawList::add_light(const PointLight& light, Vec3 position) {
  lights_.offer((position - camera_.focus).Length(), {to_view(position), light.color, light.intensity, light.range});
}

void DrawList::add_nameplate(const NameplateBearer& bearer, float x, float y, float distance) {
  static const Look plain;
  const Look& look = bearer.look ? *bearer.look : plain;
  const auto name = builder_.CreateString(bearer.name);
  const auto team = bearer.team.empty() ? 0 : builder_.CreateString(bearer.team);
  const auto label = look.label ? builder_.CreateString(*look.label) : 0;
  // An object's colour is on the object itself.
  const int32_t color = look.color && !bearer.is_npc ? static_cast<int32_t>(*look.color) : -1;
  nameplates_.push_back(view::CreateNameplate(builder_, bearer.id, name, x, y, distance, bearer.is_npc, team, label,
                                              look.bar.value_or(-1), color));
}

size_t DrawList::palette_size() const { return total_size(palettes_); }

template <class Runs>
flatbuffers::Offset<flatbuffers::Vector<uint32_t>> DrawList::write_counts(const Runs& runs) {
  uint32_t* counts = nullptr;
  const auto vector = builder_.CreateUninitializedVector(runs.size(), &counts);
  for (const auto& run : runs) *counts++ = static_cast<uint32_t>(run.size());
  return vector;
}

flatbuffers::Offset<flatbuffers::Vector<uint32_t>> DrawList::write_tints(const std::vector<std::vector<Color>>& runs) {
  uint32_t* colors = nullptr;
  const auto vector = builder_.CreateUninitializedVector(total_size(runs), &colors);
  for (const auto& tints : runs) colors = std::ranges::copy(tints, colors).out;
  return vector;
}

ByteView DrawList::finish(Generation generation, double seconds, const view::Census& census) {
  const view::Vec3 position = to_view(camera_.position);
  const view::Camera lens(position, to_view(camera_.focus), kCameraFovDegrees, camera_.near, camera_.far);
  const auto moving_counts = write_counts(moving_);
  const auto moving_matrices = write_matrices(builder_, moving_);
  const auto rig_counts = write_counts(tints_);
  const auto palette = write_matrices(builder_, palettes_);
  const auto tints = write_tints(tints_);
  const auto moving_tints = write_tints(moving_tints_);
  const auto lights = builder_.CreateVectorOfStructs(lights_.values().data(), lights_.values().size());
  const auto nameplates = builder_.CreateVector(nameplates_);
  builder_.Finish(view::CreateFrame(builder_, generation, &lens, moving_counts, moving_matrices, rig_counts, palette,
                                    tints, lights, nameplates, &census, seconds, moving_tints));
  return {builder_.GetBufferPointer(), builder_.GetSize()};
}

}  // namespace dw
