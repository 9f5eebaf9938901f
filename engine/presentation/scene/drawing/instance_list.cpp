#include "presentation/scene/drawing/instance_list.h"

#include <algorithm>
#include <bit>

#include "content/cells/cell.h"
#include "core/profile.h"

namespace dw {
namespace {

/// In pixels, at the finest and at the coarsest. A frame that is still over its budget then stays so.
constexpr float kLeastError = 1;
constexpr float kMostError = 32;
/// In pixels, at the finest. It grows more slowly, since what is left out is missed sooner than a corner is.
constexpr float kLeastRadius = 0.5F;
constexpr int kCoarsestStep = 24;
/// Metres. Nothing counts as nearer.
constexpr float kMinDistance = 0.1F;
/// In texels. The shadow of anything smaller would only flicker.
constexpr float kLeastCasterRadius = 0.5F;

constexpr size_t kInstanceFloats = 16;

}  // namespace

InstanceList::Coarseness InstanceList::Coarseness::at(int step) {
  const float factor = std::pow(kMostError / kLeastError, static_cast<float>(step) / kCoarsestStep);
  return {kLeastError * factor, kLeastRadius * std::sqrt(factor)};
}

void InstanceList::clear(const CameraView& camera, const Culler& culler, const Detail& detail, float height_pixels) {
  culler_ = &culler;
  eye_ = camera.position;
  pixels_ = height_pixels / (2 * camera.half_height);
  triangle_budget_ = detail.triangles;
  moving_.clear();
  clusters_.clear();
}

void InstanceList::add(const FixedSet& set, std::span<const uint32_t> sources, float reach) {
  if (!culler_->is_seen_or_shades(set.bounds)) return;
  for (const auto& [bounds, first, count] : set.clusters) {
    if (const Passes passes = culler_->passes_of(bounds)) {
      clusters_.push_back({std::span(set.instances).subspan(first, count), sources.data(), bounds.GetSqDistanceTo(eye_),
                           reach, passes});
    }
  }
}

void InstanceList::consider(const PlacedInstance& instance, uint32_t source, Passes among, float reach) {
  const float radius = instance.sphere.GetW();
  const float distance = std::max((Vec3(instance.sphere) - eye_).Length() - radius, kMinDistance);
  Candidate candidate{&instance, source, pixels_ * radius / distance,
                      presence_within(reach + landmark_margin(radius), distance)};
  if (!(candidate.pixels > kLeastRadius) || candidate.presence == 0) return;
  candidate.passes = culler_->passes_of(instance.sphere, among);
  for (uint32_t shadows = candidate.passes & ~kViewPass; shadows != 0; shadows &= shadows - 1) {
    const int pass = std::countr_zero(shadows);
    const float texel = culler_->cascades()[pass - 1].texel;
    if (radius < kLeastCasterRadius * texel) candidate.passes ^= 1 << pass;
    candidate.finest[pass] = static_cast<uint8_t>(levels_[source].coarsest_within(texel / radius));
  }
  if (candidate.passes != 0) candidates_.push_back(candidate);
}

template <class Visit>
void InstanceList::for_each_drawn(Coarseness coarseness, const Visit& visit) const {
  for (const Candidate& candidate : candidates_) {
    if (candidate.pixels <= coarseness.least_radius) continue;
    // A shadow that was finer than its caster would fall on the caster itself.
    const uint32_t seen = levels_[candidate.source].coarsest_within(coarseness.error / candidate.pixels);
    for (uint32_t passes = candidate.passes; passes != 0; passes &= passes - 1) {
      const int pass = std::countr_zero(passes);
      visit(candidate, pass, std::max<uint32_t>(seen, candidate.finest[pass]));
    }
  }
}

InstanceList::Coarseness InstanceList::fit_budget() {
  const auto fits = [&](int step) {
    uint64_t triangles = 0;
    for_each_drawn(Coarseness::at(step), [&](const Candidate& candidate, int, uint32_t level) {
      triangles += levels_[candidate.source].triangles[level];
    });
    return triangles <= triangle_budget_;
  };
  while (step_ < kCoarsestStep && !fits(step_)) ++step_;
  while (step_ > 0 && fits(step_ - 1)) --step_;
  return Coarseness::at(step_);
}

/// The view draws the finest levels first, since they are the nearest, and hide most of the rest. A cascade shades
/// nothing, so it draws a source's levels together, which share their buffers.
size_t InstanceList::bin_of(size_t pass, size_t level, size_t source) const {
  const size_t sources = levels_.size();
  return pass == 0 ? level * sources + source : (pass * sources + source) * kMaxLevels + level;
}

InstanceList::Written InstanceList::finish(flatbuffers::FlatBufferBuilder& builder) {
  DW_ZONE();
  candidates_.clear();
  for (const PlacedInstance& instance : moving_) consider(instance, instance.source, kAllPasses, FLT_MAX);
  // What is drawn first hides what comes later, which is then not shaded.
  std::ranges::sort(clusters_, {}, &SeenCluster::distance_sq);
  for (const SeenCluster& cluster : clusters_) {
    for (const PlacedInstance& instance : cluster.instances)
      consider(instance, cluster.sources[instance.source], cluster.passes, cluster.reach);
  }
  const Coarseness coarseness = fit_budget();

  const auto sources = static_cast<uint32_t>(levels_.size());
  bins_.assign(kMaxPasses * kMaxLevels * sources, 0);
  for_each_drawn(coarseness, [&](const Candidate& candidate, int pass, uint32_t level) {
    ++bins_[bin_of(pass, level, candidate.source)];
  });
  draws_.clear();
  uint32_t total = 0;
  for (uint32_t bin = 0; bin < bins_.size(); ++bin) {
    const uint32_t count = std::exchange(bins_[bin], total);
    if (count == 0) continue;
    const uint32_t pass = bin / sources / kMaxLevels;
    if (pass == 0)
      draws_.emplace_back(pass, bin % sources, bin / sources, total, count);
    else
      draws_.emplace_back(pass, bin / kMaxLevels % sources, bin % kMaxLevels, total, count);
    total += count;
  }

  float* floats = nullptr;
  const auto instances = builder.CreateUninitializedVector(kInstanceFloats * total, &floats);
  for_each_drawn(coarseness, [&](const Candidate& candidate, int pass, uint32_t level) {
    const PlacedInstance& instance = *candidate.instance;
    Mat44 matrix = instance.matrix;
    const float size = std::min(candidate.presence, 4 * (candidate.pixels / coarseness.least_radius - 1));
    if (size < 1) {
      const Vec3 center(instance.sphere);
      matrix = matrix.PostTranslated(-center).PostScaled(Vec3::sReplicate(size)).PostTranslated(center);
    }
    Mat44 record = (pass == 0 ? matrix : culler_->cascades()[pass - 1].projection * matrix).Transposed();
    record.SetColumn4(3, instance.extra);
    float* at = floats + kInstanceFloats * bins_[bin_of(pass, level, candidate.source)]++;
    record.StoreFloat4x4(reinterpret_cast<JPH::Float4*>(at));
  });
  return {instances, builder.CreateVectorOfStructs(draws_)};
}

}  // namespace dw
