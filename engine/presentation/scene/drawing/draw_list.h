#pragma once

#include "core/nearest.h"
#include "presentation/camera.h"
#include "presentation/effects/light_list.h"
#include "presentation/effects/particle_list.h"
#include "presentation/frame_generated.h"
#include "presentation/scene/budgets.h"
#include "presentation/scene/drawing/instance_list.h"
#include "presentation/scene/drawing/terrain_patches.h"
#include "presentation/scene/planning/scene_plan.h"

namespace dw {

/// All must last until the frame is finished.
struct NameplateBearer {
  uint32_t id = 0;
  /// It is no player.
  bool is_npc = false;
  std::string_view name;
  std::string_view team{};
  /// May be null.
  const Look* look = nullptr;

  bool has_plate() const { return !name.empty() || (look && (look->label.value_or("") != "" || look->bar)); }
};

/// Gathers one frame and encodes it. It keeps its storage, so only a frame larger than any before allocates.
class DrawList {
 public:
  /// The plan must outlive it.
  explicit DrawList(const ScenePlan& plan);

  /// Starts a frame with all that is fixed. The culler must last until it is finished.
  void begin(const CameraView& camera, const Culler& culler, const Detail& detail, float height_pixels);

  /// `color` takes the place of a shape's, and tints a model.
  void add(const Drawable& drawable, const Mat44& owner, std::optional<Color> color = {});
  /// One instance of a batch, or of a palette batch.
  void add_instance(uint32_t batch, const Mat44& matrix, Color tint = kNoTint) {
    instances_.add(plan_->instance_of(batch, matrix, tint));
  }
  void add_palette(uint32_t batch, std::span<const Mat44> palette, const AABox& bounds, Color tint = kNoTint);
  /// In the place's frame.
  void add_light(const Light& light) { lights_.add(light); }
  /// `words` must last until the frame is finished.
  void add_sign(const Text& text, std::string_view words, Color color, const Mat44& placement);
  void add_terrain(uint32_t terrain, std::span<const Patch> patches);
  ParticleList& particles() { return particles_; }
  void add_nameplate(const NameplateBearer& bearer, const view::Spot& spot);
  void set_own_head(std::optional<view::Spot> spot) { own_head_ = spot; }

  size_t palette_size() const { return palette_.size(); }

  /// The Frame of frame.fbs, valid until the next begin().
  ByteView finish(Generation generation, double seconds, const view::Census& census, LightFades* fades);

 private:
  struct Sign {
    const Text* text = nullptr;
    std::string_view words;
    Color color = 0;
    Mat44 placement = Mat44::sIdentity();
  };

  void add_fixed(const PlannedSet& planned, float reach);
  /// Its matrices are to follow.
  void add_rig_instance(uint32_t batch, const AABox& bounds, Color tint);
  flatbuffers::Offset<view::Sign> write_sign(const Sign& sign);

  const ScenePlan* plan_;
  flatbuffers::FlatBufferBuilder builder_;
  CameraView camera_;
  const Culler* culler_ = nullptr;
  uint32_t shadow_map_size_ = 0;
  InstanceList instances_;
  std::vector<Mat44> palette_;
  LightList lights_;
  std::vector<flatbuffers::Offset<view::Nameplate>> nameplates_;
  std::optional<view::Spot> own_head_;
  Nearest<Sign, kMaxFrameSigns> signs_;
  ParticleList particles_;
};

}  // namespace dw
