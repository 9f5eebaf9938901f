#pragma once

#include "presentation/camera.h"
#include "presentation/effects/particle_list.h"
#include "presentation/frame_generated.h"
#include "presentation/nearest.h"
#include "presentation/scene/budgets.h"
#include "presentation/scene/scene_plan.h"
#include "presentation/scene/terrain_patches.h"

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

  /// Starts a frame. It keeps the lights nearest to the camera's focus.
  void clear(const CameraView& camera);

  /// `color` takes the place of a shape's, and tints a model.
  void add(const Drawable& drawable, const Mat44& owner, std::optional<Color> color = {});
  /// One instance of a moving batch, or of a palette batch.
  void add_instance(uint32_t batch, const Mat44& matrix, Color tint = kNoTint);
  void add_palette(uint32_t batch, std::span<const Mat44> palette, Color tint = kNoTint);
  /// In the place's frame.
  void add_light(const Light& light);
  /// `words` must last until the frame is finished.
  void add_sign(const Text& text, std::string_view words, Color color, const Mat44& placement);
  /// Once for each of the plan's, in order.
  void add_terrain(const Mat44& placement, std::span<const Patch> patches);
  ParticleList& particles() { return particles_; }
  void add_nameplate(const NameplateBearer& bearer, float x, float y, float distance);

  size_t palette_size() const;

  /// The Frame of frame.fbs, valid until the next clear().
  ByteView finish(Generation generation, double seconds, const view::Census& census);

 private:
  struct Sign {
    const Text* text = nullptr;
    std::string_view words;
    Color color = 0;
    Mat44 placement = Mat44::sIdentity();
  };

  flatbuffers::Offset<view::Sign> write_sign(const Sign& sign);
  template <class Runs>
  flatbuffers::Offset<flatbuffers::Vector<uint32_t>> write_counts(const Runs& runs);
  flatbuffers::Offset<flatbuffers::Vector<uint32_t>> write_tints(const std::vector<std::vector<Color>>& runs);

  const ScenePlan* plan_;
  flatbuffers::FlatBufferBuilder builder_;
  CameraView camera_;
  /// For each moving batch.
  std::vector<std::vector<Mat44>> moving_;
  std::vector<std::vector<Color>> moving_tints_;
  /// For each palette batch.
  std::vector<std::vector<Mat44>> palettes_;
  std::vector<std::vector<Color>> tints_;
  Nearest<view::Light, kMaxFrameLights> lights_;
  std::vector<flatbuffers::Offset<view::Nameplate>> nameplates_;
  std::vector<flatbuffers::Offset<view::TerrainView>> terrains_;
  Nearest<Sign, kMaxFrameSigns> signs_;
  ParticleList particles_;
};

}  // namespace dw
