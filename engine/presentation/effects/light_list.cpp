#include "presentation/effects/light_list.h"

#include <algorithm>

#include "core/color.h"
#include "core/profile.h"
#include "presentation/scene/view_encoding.h"

namespace dw {
namespace {

/// Where there are too many, they are dimmer over this share of the rank of the first that is left out.
constexpr float kDimmedShare = 0.15F;
constexpr float kLeastLevel = 0.1F;

struct Run {
  uint32_t first = 0;
  uint32_t last = 0;
};

uint32_t step_at(float place, uint32_t count) {
  return static_cast<uint32_t>(std::clamp(place, 0.0F, static_cast<float>(count - 1)));
}

/// The tiles between the two lines from the camera that touch a circle.
Run tiles_of(float aside, float depth, float radius, float half_extent, uint32_t count) {
  const float tangent_sq = aside * aside + depth * depth - radius * radius;
  if (tangent_sq <= 0) return {0, count - 1};
  const float tangent = std::sqrt(tangent_sq);
  const auto edge = [&](float side) {
    const float ahead = depth * tangent - side * aside * radius;
    const float slope = ahead > 0 ? (aside * tangent + side * depth * radius) / ahead : side * FLT_MAX;
    return step_at((std::clamp(slope / half_extent, -1.0F, 1.0F) + 1) / 2 * static_cast<float>(count), count);
  };
  return {edge(-1), edge(1)};
}

uint32_t slice_at(float depth) {
  return step_at(std::log2(1 + std::max(depth, 0.0F)) * LightList::kSlicesPerOctave, LightList::kSlices);
}

view::Light to_view(const Light& light, float strength) {
  // As KHR_lights_punctual has a spot fade.
  const float outer = JPH::Cos(light.cone / 2);
  const float scale =
      light.cone > 0 ? 1 / std::max(JPH::Cos(light.cone / 2 * (1 - light.softness)) - outer, 0.001F) : 0;
  return {dw::to_view(light.offset),
          light.range,
          dw::to_view(to_linear(light.color) * (light.intensity * strength)),
          light.is_parallel ? 1.0F : 0.0F,
          dw::to_view(light.is_parallel ? light.direction : light.direction * scale),
          light.cone > 0 ? -outer * scale : 1};
}

}  // namespace

void LightList::clear(const CameraView& camera, const Culler& culler, uint32_t limit) {
  camera_ = camera;
  culler_ = &culler;
  limit_ = limit;
  candidates_.clear();
}

void LightList::add(const Light& light, float strength) {
  if (!(strength * light.intensity > 0) || culler_->distance_outside(light.offset) > light.range) return;
  const float distance = (light.offset - camera_.focus).Length();
  Candidate& added = candidates_.emplace_back(light, (1 + distance) / (std::sqrt(light.range) * strength));
  added.light.intensity *= strength;
}

void LightList::finish(LightFades* fades) {
  DW_ZONE();
  const size_t ranked = std::min<size_t>(candidates_.size(), limit_ + 1);
  std::ranges::partial_sort(candidates_, candidates_.begin() + static_cast<ptrdiff_t>(ranked), {}, &Candidate::rank);
  const float cutoff = ranked > limit_ ? candidates_[limit_].rank : FLT_MAX;
  for (size_t index = 0; index < candidates_.size(); ++index) {
    Candidate& candidate = candidates_[index];
    candidate.level = index < limit_ ? std::clamp((1 - candidate.rank / cutoff) / kDimmedShare, kLeastLevel, 1.0F) : 0;
    // One that has only just come to touch the view cannot be seen to start.
    const std::optional<float> before = fades ? fades->level_before(candidate.light.offset) : std::nullopt;
    if (before) candidate.level = std::clamp(candidate.level, *before - fades->step(), *before + fades->step());
    candidate.was_lit = before > 0.0F;
  }

  lights_.clear();
  masks_.assign(ranked == 0 ? 0 : (kColumns + kRows + kSlices) * kMaskWords, 0);
  // Those that are lit keep their places until they have faded out, and newcomers wait for one.
  for (const bool was_lit : {true, false}) {
    for (const Candidate& candidate : candidates_) {
      if (candidate.was_lit != was_lit) continue;
      const bool is_lit = candidate.level > 0 && lights_.size() < limit_;
      if (fades) fades->note(candidate.light.offset, is_lit ? candidate.level : 0);
      if (!is_lit) continue;
      mark_clusters(static_cast<uint32_t>(lights_.size()), candidate.light);
      lights_.push_back(to_view(candidate.light, candidate.level));
    }
  }
}

void LightList::mark_clusters(uint32_t index, const Light& light) {
  const Vec3 offset = light.offset - camera_.position;
  const float depth = offset.Dot(camera_.forward);
  const auto mark = [&](uint32_t first_mask, Run run) {
    for (uint32_t mask = first_mask + run.first; mask <= first_mask + run.last; ++mask)
      masks_[mask * kMaskWords + index / 32] |= 1U << index % 32;
  };
  mark(0, tiles_of(offset.Dot(camera_.right), depth, light.range, camera_.half_width, kColumns));
  mark(kColumns, tiles_of(offset.Dot(camera_.up), depth, light.range, camera_.half_height, kRows));
  mark(kColumns + kRows, {slice_at(depth - light.range), slice_at(depth + light.range)});
}

Mat44 LightList::grid() const {
  const auto across = [&](Vec3 side, float half_extent, uint32_t count) {
    return Vec4((side / half_extent + camera_.forward) * (static_cast<float>(count) / 2), 0);
  };
  return Mat44(across(camera_.right, camera_.half_width, kColumns), across(camera_.up, camera_.half_height, kRows),
               Vec4(camera_.forward, 0), Vec3::sZero())
      .Transposed3x3()
      .PreTranslated(-camera_.position);
}

}  // namespace dw
