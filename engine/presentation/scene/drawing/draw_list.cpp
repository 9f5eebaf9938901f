#include "presentation/scene/drawing/draw_list.h"

#include <algorithm>
#include <functional>

#include "core/profile.h"
#include "presentation/scene/view_encoding.h"

namespace dw {
namespace {

/// In the order of a Draw's `source`.
std::vector<Levels> levels_of_sources(const ScenePlan& plan) {
  std::vector<Levels> levels(std::from_range, plan.batches | std::views::transform(&Batch::levels));
  levels.append_range(plan.palettes | std::views::transform(&PaletteBatch::levels));
  levels.insert(levels.end(), plan.terrains.size(), Levels{1, {kPatchTriangles}});
  return levels;
}

}  // namespace

DrawList::DrawList(const ScenePlan& plan)
    : plan_(&plan), instances_(levels_of_sources(plan)), particles_(plan.place->environment, plan.sprites.size()) {
  nameplates_.reserve(kMaxNameplates);
}

void DrawList::begin(const CameraView& camera, const Culler& culler, const Detail& detail, float height_pixels) {
  DW_ZONE();
  camera_ = camera;
  culler_ = &culler;
  shadow_map_size_ = detail.shadow_map_size;
  builder_.Clear();
  instances_.clear(camera, culler, detail, height_pixels);
  palette_.clear();
  lights_.clear(camera, culler, detail.lights);
  nameplates_.clear();
  own_head_.reset();
  signs_.clear();
  particles_.clear(camera);
  add_fixed(plan_->fixed, FLT_MAX);
  for (const PlannedSet& cell : plan_->cells) add_fixed(cell, detail.reach);
}

void DrawList::add_fixed(const PlannedSet& planned, float reach) {
  const FixedSet& set = *planned.set;
  instances_.add(set, planned.batches, reach);
  if (!culler_->is_in_view(set.lit)) return;
  for (const Light& light : set.lights)
    lights_.add(light, presence_within(reach, (light.offset - camera_.position).Length()));
}

void DrawList::add(const Drawable& drawable, const Mat44& owner, std::optional<Color> color) {
  for (const auto& [transform, batch, tint] : drawable.rigid)
    add_instance(batch, owner * transform, color.value_or(tint));
  for (const auto& [transform, batch, tint] : drawable.skinned) {
    const Mat44 model = owner * transform;
    const PaletteBatch& planned = plan_->palettes[batch];
    const std::span<const Mat44> rest = planned.rest;
    const size_t placing = planned.layout.placing_size();
    add_rig_instance(batch, planned.bounds.Transformed(model), color.value_or(tint));
    for (const Mat44& matrix : rest.first(placing)) palette_.push_back(model * matrix);
    palette_.append_range(rest.subspan(placing));
  }
}

void DrawList::add_palette(uint32_t batch, std::span<const Mat44> palette, const AABox& bounds, Color tint) {
  add_rig_instance(batch, bounds, tint);
  palette_.append_range(palette);
}

void DrawList::add_rig_instance(uint32_t batch, const AABox& bounds, Color tint) {
  instances_.add({Mat44::sIdentity(), sphere_around(bounds),
                  Vec4(static_cast<float>(tint), static_cast<float>(palette_.size()), 0, 0),
                  static_cast<uint32_t>(plan_->batches.size()) + batch});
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

void DrawList::add_terrain(uint32_t terrain, std::span<const Patch> patches) {
  const auto source = static_cast<uint32_t>(plan_->batches.size() + plan_->palettes.size()) + terrain;
  for (const auto& [column, row, stride, bounds] : patches) {
    instances_.add(
        {plan_->terrains[terrain], sphere_around(bounds), JPH::UVec4(kNoTint, column, row, stride).ToFloat(), source});
  }
}

void DrawList::add_nameplate(const NameplateBearer& bearer, const view::Spot& spot) {
  static const Look plain;
  const Look& look = bearer.look ? *bearer.look : plain;
  const auto name = builder_.CreateString(bearer.name);
  const auto team = bearer.team.empty() ? 0 : builder_.CreateString(bearer.team);
  const auto label = look.label ? builder_.CreateString(*look.label) : 0;
  // An object's colour is on the object itself.
  const int32_t color = look.color && !bearer.is_npc ? static_cast<int32_t>(*look.color) : -1;
  nameplates_.push_back(view::CreateNameplate(builder_, bearer.id, name, spot.x(), spot.y(), spot.distance(),
                                              bearer.is_npc, team, label, look.bar.value_or(-1), color));
}

ByteView DrawList::finish(Generation generation, double seconds, const view::Census& census, LightFades* fades) {
  const view::Camera lens(to_view(camera_.position), to_view(camera_.focus), kCameraFovDegrees, camera_.near,
                          camera_.far);
  const auto [instances, draws] = instances_.finish(builder_);
  const auto palette = write_matrices(builder_, palette_);
  std::array<Mat44, kMaxCascades> projections;
  std::ranges::transform(culler_->cascades(), projections.begin(), &Cascade::projection);
  const auto cascades = write_matrices(builder_, std::span(projections).first(culler_->cascades().size()));
  lights_.finish(fades);
  const auto lights = builder_.CreateVectorOfStructs(lights_.lights().data(), lights_.lights().size());
  const auto light_grid = write_matrix(builder_, lights_.grid());
  const auto light_masks = builder_.CreateVector(lights_.masks().data(), lights_.masks().size());
  const auto nameplates = builder_.CreateVector(nameplates_);
  particles_.finish();
  uint32_t* counts = nullptr;
  const auto particle_counts = builder_.CreateUninitializedVector(particles_.runs().size(), &counts);
  for (const auto& run : particles_.runs()) *counts++ = static_cast<uint32_t>(run.size());
  const auto particles = write_sixteens<view::Particle>(builder_, particles_.runs());
  std::array<flatbuffers::Offset<view::Sign>, kMaxFrameSigns> written;
  std::ranges::transform(signs_.values(), written.begin(), std::bind_front(&DrawList::write_sign, this));
  const auto signs = builder_.CreateVector(written.data(), signs_.values().size());
  builder_.Finish(view::CreateFrame(builder_, generation, &lens, instances, draws, palette, cascades, shadow_map_size_,
                                    lights, light_grid, light_masks, nameplates, &census, seconds, particle_counts,
                                    particles, signs, own_head_ ? &*own_head_ : nullptr));
  return {builder_.GetBufferPointer(), builder_.GetSize()};
}

}  // namespace dw
