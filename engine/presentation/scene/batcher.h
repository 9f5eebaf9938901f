#pragma once

#include <map>

#include "presentation/scene/scene_plan.h"

namespace dw {

/// Sorts pieces into a plan's catalog and batches, and stops at the first that passes a scene limit.
class Batcher {
 public:
  enum class Skins { InPalette, InBindPose };

  explicit Batcher(ScenePlan& plan) : plan_(plan) {}

  /// Whether what is added from now on, of all that moves, can be recoloured.
  void set_tinted(bool is_tinted) { is_tinted_ = is_tinted; }

  /// The model's index in the catalog.
  uint32_t list_model(const ModelAsset& asset) { return use_model(asset).index; }
  void list_texture(const Texture& texture, AssetKind kind, const Digest& source);
  /// It may be null.
  void list_image(const ImageAsset* image);

  /// Pieces of the place's object at `index` that never move. Skinned meshes cannot be in a fixed batch, and are
  /// returned in its frame.
  Result<Drawable> add_fixed(std::span<const Piece> pieces, uint32_t index, Skins skins = Skins::InPalette);

  /// Pieces under `transform`, for an owner that moves.
  Result<Drawable> add_moving(std::span<const Piece> pieces, const Mat44& transform);

  /// As above, for a node of the rig. These take no palette matrices: a skinned mesh is drawn in its bind pose.
  Result<Drawable> add_carried(std::span<const Piece> pieces, const Mat44& transform, bool mirrored_socket);

  /// One model under an owner that moves, for clips to pose.
  Result<AnimatedModel> add_animated(const Piece& piece);

  /// Counts further copies of pieces toward the limits.
  Result<> count_copies(std::span<const Piece> pieces, uint32_t copies);

 private:
  struct ListedModel {
    uint32_t index = 0;
    std::vector<Mat44> rest;
    std::vector<uint32_t> skinned_meshes;
    /// Those, and the ones whose morph weights clips change.
    std::vector<uint32_t> deformed_meshes;
    uint64_t instances = 0;
    uint64_t triangles = 0;
  };

  const ListedModel& use_model(const ModelAsset& asset);
  Result<> count(const Piece& piece);
  Result<> check_batch_count() const;

  template <class Sink>
  Result<Drawable> add(std::span<const Piece> pieces, const Mat44& transform, Skins skins, Sink place);
  template <class Sink>
  void add_meshes(const ModelAsset& asset, const Mat44& transform, Skins skins, Sink place);
  Result<Drawable> add_instances(std::span<const Piece> pieces, const Mat44& transform, Skins skins, bool flipped);
  uint32_t moving_batch(BatchKey key);
  /// Nothing if none of the model's meshes needs one.
  std::optional<uint32_t> palette_batch(const ModelAsset& asset, bool plays_clips);
  void add_skins(Drawable& drawable, const ModelAsset& asset, const Mat44& transform);

  ScenePlan& plan_;
  /// A cut of a model is listed apart, but has the same index in the catalog.
  std::map<const ModelAsset*, ListedModel> models_;
  std::map<Digest, uint32_t> catalog_;
  std::map<BatchKey, uint32_t> fixed_;
  std::map<BatchKey, uint32_t> moving_;
  /// By the model, and whether its morphs are in it.
  std::map<std::pair<const ModelAsset*, bool>, uint32_t> palettes_;
  bool is_tinted_ = false;
  uint64_t instances_ = 0;
  uint64_t lights_ = 0;
};

bool is_mirrored(const Mat44& transform);

}  // namespace dw
