#pragma once

#include "presentation/camera.h"
#include "presentation/frame_generated.h"
#include "presentation/scene_plan.h"

namespace dw {

/// Gathers one frame and encodes it. It keeps its storage, so only a frame larger than any before allocates.
class DrawList {
 public:
  /// The plan must outlive it.
  explicit DrawList(const ScenePlan& plan);

  /// Starts a frame. Of its lights, the ones nearest to `focus` are kept.
  void clear(Vec3 focus);

  void add(const Drawable& drawable, const Mat44& owner);
  /// One instance of a palette batch.
  void add_palette(uint32_t batch, std::span<const Mat44> palette, Color tint);
  void add_light(const PointLight& light, Vec3 position);
  void add_nameplate(PlayerId id, std::string_view name, float x, float y, float distance);

  size_t nameplate_count() const { return nameplates_.size(); }
  size_t palette_size() const;

  /// The Frame of frame.fbs, valid until the next clear().
  ByteView finish(Generation generation, const CameraView& camera, const view::Census& census);

 private:
  struct RankedLight {
    float distance_sq = 0;
    view::Light light;
  };

  template <class Runs>
  flatbuffers::Offset<flatbuffers::Vector<uint32_t>> write_counts(const Runs& runs);
  flatbuffers::Offset<flatbuffers::Vector<uint32_t>> write_tints();
  flatbuffers::Offset<flatbuffers::Vector<const view::Light*>> write_lights();

  const ScenePlan* plan_;
  flatbuffers::FlatBufferBuilder builder_;
  Vec3 focus_ = Vec3::sZero();
  /// For each moving batch.
  std::vector<std::vector<Mat44>> moving_;
  /// For each palette batch.
  std::vector<std::vector<Mat44>> palettes_;
  std::vector<std::vector<Color>> tints_;
  /// Nearest first.
  std::vector<RankedLight> lights_;
  std::vector<flatbuffers::Offset<view::Nameplate>> nameplates_;
};

}  // namespace dw
