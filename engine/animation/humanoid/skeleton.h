#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "assets/model_asset.h"

namespace dw {

/// A model's bones, as they stand in a T-pose. Its *own frame* is the model's, turned so that it faces +Z with its left
/// hand toward +X.
class Humanoid {
 public:
  /// `bones` is as Anatomy's. The error says what keeps it from being one.
  static Result<Humanoid> of(const Model& model, std::span<const int32_t> bones);

  bool has(size_t bone) const { return nodes_[bone] != kNone; }
  /// It must have that bone.
  uint32_t node(size_t bone) const { return static_cast<uint32_t>(nodes_[bone]); }
  /// The bone that a node is, or else the nearest one above it.
  std::optional<size_t> bone_over(const Model& model, int32_t node) const;

  /// From its own frame to the model's.
  Quat facing() const { return facing_; }
  /// Of a node, in model space. For kNone, that space itself.
  Mat44 frame(int32_t node) const { return node == kNone ? Mat44::sIdentity() : frames_[node]; }
  /// The same, of a bone that it has.
  const Mat44& bone_frame(size_t bone) const { return frames_[node(bone)]; }
  /// In its own frame.
  Vec3 position(size_t bone) const { return facing_.Conjugated() * bone_frame(bone).GetTranslation(); }

  // These are in the model's units.
  /// From the hip to the ankle.
  float leg_length() const { return leg_length_; }
  /// The height of its soles.
  float floor() const { return floor_; }
  /// From its middle to the side of its waist.
  float girth() const { return girth_; }

 private:
  Result<> check(const Model& model) const;
  void straighten(const Model& model);
  void measure(const Model& model);

  std::array<int32_t, kBoneCount> nodes_{};
  std::vector<Mat44> frames_;
  Quat facing_ = Quat::sIdentity();
  float leg_length_ = 0;
  float floor_ = 0;
  float girth_ = 0;
};

/// A model, as something that clips move.
struct Skeleton {
  std::shared_ptr<const ModelAsset> asset;
  Result<Humanoid> humanoid;
  /// For each node, the one after its last descendant.
  std::vector<uint32_t> ends;

  /// Without `bones`, it has those that the importer found.
  static std::shared_ptr<const Skeleton> obtain(std::shared_ptr<const ModelAsset> asset, AssetCache& cache,
                                                std::span<const int32_t> bones = {});

  const Model& model() const { return asset->model; }
  /// By a bone's name, or else a node's.
  std::optional<uint32_t> find_node(std::string_view name) const;
};

/// Without its scale.
Quat rotation_of(const Mat44& frame);

}  // namespace dw
