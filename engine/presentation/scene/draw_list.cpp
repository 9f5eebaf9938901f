#include "presentation/scene/draw_list.h"

#include <algorithm>
#include <functional>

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
      tints_(plan.palettes.size()),
      particles_(plan.place->environment, plan.sprites.size()) {
  terrains_.reserve(plan.terrains.size());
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
  terrains_.clear();
  signs_.clear();
  particles_.clear(camera);
}

void DrawList::add(const Drawable& drawable, const Mat44& owner, std::optional<Color> color) {
  for (const auto& [transform, batch, tint] : drawable.rigid)
    add_instance(batch, owner * transform, color.value_or(tint));
  for (const auto& [transform, batch, tint] : drawable.skinned) {
    const Mat44 model = owner * transform;
    const std::span<const Mat44> rest = plan_->palettes[batch].rest;
    const size_t placing = plan_->palettes[batch].layout.placing_size();
    for (const Mat44& matrix : rest.first(placing)) palettes_[batch].push_back(model * matrix);
    palettes_[batch].append_range(rest.subspan(placing));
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

void DrawList::add_light(const Light& light) {
  // As KHR_lights_punctual has a spot fade.
  const float outer = JPH::Cos(light.cone / 2);
  const float scale =
      light.cone > 0 ? 1 / std::max(JPH::Cos(light.cone / 2 * (1 - light.softness)) - outer, 0.001F) : 0;
  lights_.offer((light.offset - camera_.focus).Length(),
                {to_view(light.offset), light.color, light.intensity, light.range, to_view(light.direction), scale,
                 light.cone > 0 ? -outer * scale : 1, light.is_parallel});
}

void DrawList::add_sign(const Text& text, std::string_view words, Color color, const Mat44& placement) {
  signs_.offer((placement.GetTranslation() - camera_.position).Length(), {&text, words, color, placement});
}

flatbuffers::Offset<view::Sign> DrawList::write_sign(const Sign& sign) {
  const Text& text = *sign.text;
  const auto matrix = write_matrix(builder_, sign.placement.PreScaled(Vec3::sReplicate(text.size)));
  const auto words = builder_.CreateString(sign.words);
  return view::CreateSign(builder_, matrix, words, text.width.value_or(0) / text.size,
                          static_cast<view::Font>(text.font), text.is_bold, static_cast<view::Align>(text.align),
                          sign.color, text.outline ? static_cast<int32_t>(*text.outline) : -1, text.glow);
}

void DrawList::add_terrain(const Mat44& placement, std::span<const Patch> patches) {
  const auto matrix = write_matrix(builder_, placement);
  view::Patch* written = nullptr;
  const auto vector = builder_.CreateUninitializedVectorOfStructs(patches.size(), &written);
  for (const auto& [column, row, stride] : patches)
    *written++ = {static_cast<float>(column), static_cast<float>(row), static_cast<float>(stride)};
  terrains_.push_back(view::CreateTerrainView(builder_, matrix, vector));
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
  const auto terrains = builder_.CreateVector(terrains_);
  particles_.finish();
  const auto particle_counts = write_counts(particles_.runs());
  const auto particles = write_sixteens<view::Particle>(builder_, particles_.runs());
  std::array<flatbuffers::Offset<view::Sign>, kMaxFrameSigns> written;
  std::ranges::transform(signs_.values(), written.begin(), std::bind_front(&DrawList::write_sign, this));
  const auto signs = builder_.CreateVector(written.data(), signs_.values().size());
  builder_.Finish(view::CreateFrame(builder_, generation, &lens, moving_counts, moving_matrices, rig_counts, palette,
                                    tints, lights, nameplates, &census, seconds, moving_tints, terrains,
                                    particle_counts, particles, signs));
  return {builder_.GetBufferPointer(), builder_.GetSize()};
}

}  // namespace dw
