#pragma once

#include "presentation/frame_generated.h"
#include "presentation/scene/drawing/culling.h"
#include "presentation/scene/planning/fixed_set.h"
#include "presentation/scene/planning/levels.h"

namespace dw {

/// 1 within a reach, falling to 0 over its last tenth, so that nothing vanishes at once.
inline float presence_within(float reach, float distance) {
  return std::clamp((1 - distance / reach) * 10, 0.0F, 1.0F);
}

/// Turns the instances of one frame into its draws: each in the passes that it affects, at the level that its size
/// calls for. It keeps its storage, so only a frame larger than any before allocates.
class InstanceList {
 public:
  struct Written {
    flatbuffers::Offset<flatbuffers::Vector<float>> instances;
    flatbuffers::Offset<flatbuffers::Vector<const view::Draw*>> draws;
  };

  /// One for each source.
  explicit InstanceList(std::vector<Levels> levels) : levels_(std::move(levels)) {}

  /// Starts a frame. The culler must last until it is finished.
  void clear(const CameraView& camera, const Culler& culler, const Detail& detail, float height_pixels);
  void add(const PlacedInstance& instance) { moving_.push_back(instance); }
  /// Both must last until the frame is finished. `sources` has one for each batch that the set was planned with. What
  /// is beyond `reach` is left out, unless it is large.
  void add(const FixedSet& set, std::span<const uint32_t> sources, float reach);

  Written finish(flatbuffers::FlatBufferBuilder& builder);

 private:
  struct SeenCluster {
    std::span<const PlacedInstance> instances;
    const uint32_t* sources = nullptr;
    float distance_sq = 0;
    float reach = 0;
    Passes passes = 0;
  };

  struct Candidate {
    const PlacedInstance* instance = nullptr;
    uint32_t source = 0;
    /// Its radius in the picture.
    float pixels = 0;
    /// From 0 to 1.
    float presence = 1;
    Passes passes = 0;
    /// For each pass, the finest level that is of any use there.
    std::array<uint8_t, kMaxPasses> finest{};
  };

  /// How far a frame goes in saving triangles.
  struct Coarseness {
    /// In pixels: how far a level may stray, and the radius of the smallest thing that is drawn.
    float error = 0;
    float least_radius = 0;

    /// From step 0, at which nothing of it can be seen.
    static Coarseness at(int step);
  };

  void consider(const PlacedInstance& instance, uint32_t source, Passes among, float reach);
  /// Calls `visit(candidate, pass, level)` for all that is drawn.
  template <class Visit>
  void for_each_drawn(Coarseness coarseness, const Visit& visit) const;
  Coarseness fit_budget();
  size_t bin_of(size_t pass, size_t level, size_t source) const;

  std::vector<Levels> levels_;
  const Culler* culler_ = nullptr;
  Vec3 eye_ = Vec3::sZero();
  /// Of one metre, one metre ahead.
  float pixels_ = 0;
  uint32_t triangle_budget_ = 0;
  /// The last frame's coarseness, which is seldom more than a step from the next one's.
  int step_ = 0;

  std::vector<PlacedInstance> moving_;
  std::vector<SeenCluster> clusters_;
  std::vector<Candidate> candidates_;
  /// For each pass, level and source: how many instances it has, and then where the next one goes.
  std::vector<uint32_t> bins_;
  std::vector<view::Draw> draws_;
};

}  // namespace dw
