#include "presentation/scene/planning/fixed_set.h"

#include <algorithm>

namespace dw {
namespace {

void add_clusters(FixedSet& set, uint32_t first, uint32_t count) {
  const std::span<PlacedInstance> run = std::span(set.instances).subspan(first, count);
  if (count <= FixedSet::kMaxClusterInstances) return set.clusters.push_back({AABox(), first, count});
  AABox centers;
  for (const PlacedInstance& instance : run) centers.Encapsulate(Vec3(instance.sphere));
  const auto axis = static_cast<uint32_t>(centers.GetSize().GetHighestComponentIndex());
  const uint32_t half = count / 2;
  std::ranges::nth_element(run, run.begin() + half, {},
                           [axis](const PlacedInstance& each) { return each.sphere[axis]; });
  add_clusters(set, first, half);
  add_clusters(set, first + half, count - half);
}

}  // namespace

void FixedSet::sort() {
  clusters.clear();
  if (!instances.empty()) add_clusters(*this, 0, static_cast<uint32_t>(instances.size()));
  measure();
}

void FixedSet::measure() {
  bounds = lit = {};
  for (Cluster& cluster : clusters) {
    cluster.bounds = {};
    for (const PlacedInstance& instance : std::span(instances).subspan(cluster.first, cluster.count))
      cluster.bounds.Encapsulate(AABox(Vec3(instance.sphere), instance.sphere.GetW()));
    bounds.Encapsulate(cluster.bounds);
  }
  for (const Light& light : lights) lit.Encapsulate(AABox(light.offset, light.range));
}

}  // namespace dw
