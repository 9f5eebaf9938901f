#pragma once

#include <map>

#include <boost/unordered/unordered_flat_map.hpp>

#include "presentation/scene/planning/scene_plan.h"

namespace dw {

/// Sorts pieces into a plan's catalog and batches, and stops at the first that passes a scene limit.
class Batcher {
 public:
  enum class Skins { InPalette, InBindPose };

  explicit Batcher(ScenePlan& plan) : plan_(plan) {}

  /// The model's index in the catalog.
  uint32_t list_model(const ModelAsset& asset);
  void list_texture(const Texture& texture, AssetKind kind, const Digest& source);
  /// It may be null.
  void list_image(const ImageAsset* image);

  /// Pieces that never move, of the object at `index`. Skinned meshes cannot be fixed, and are returned in its frame.
  Result<Drawable> add_fixed(std::span<const Piece> pieces, const Object& object, uint32_t index, Skins skins);
  void add_fixed_light(const Light& light, const Object& object, uint32_t index);
  /// All that those two were given.
  FixedSet take_fixed();

  /// Pieces under `transform`, for an owner that moves.
  Result<Drawable> add_moving(std::span<const Piece> pieces, const Mat44& transform);

  /// As above, for a node of the rig. These take no palette matrices: a skinned mesh is drawn in its bind pose.
  Result<Drawable> add_carried(std::span<const Piece> pieces, const Mat44& transform, bool mirrored_socket);

  /// One model under an owner that moves, for clips to pose.
  Result<AnimatedModel> add_animated(const Piece& piece);
  PaletteBatch plan_palette(const ModelAsset& asset, std::span<const uint32_t> meshes);

  /// Counts further copies of pieces toward the limits.
  Result<> count_copies(std::span<const Piece> pieces, uint32_t copies);

  static Result<CellPlan> plan_cell(const Cell& cell);
  /// Gives the plan's index of each of its batches.
  Result<std::vector<uint32_t>> add_cell(const CellPlan& cell);

 private:
  struct KnownModel {
    std::vector<Mat44> rest;
    std::vector<uint32_t> skinned_meshes;
    /// Those, and the ones whose morph weights clips change.
    std::vector<uint32_t> deformed_meshes;
    uint64_t instances = 0;
    uint64_t triangles = 0;
  };

  const KnownModel& know(const ModelAsset& asset);
  Result<> count(const Piece& piece);
  Result<> check_counts() const;

  uint32_t batch_of(const Batch& batch);
  /// The instances of pieces under `transform`, which are mirrored once more if `flipped`.
  Result<Drawable> add(std::span<const Piece> pieces, const Mat44& transform, Skins skins, bool flipped);
  void add_model(Drawable& drawable, const Piece& piece, const Mat44& transform, Skins skins, bool flipped);
  /// Nothing if none of the model's meshes needs one.
  std::optional<uint32_t> palette_batch(const ModelAsset& asset, bool plays_clips);

  ScenePlan& plan_;
  std::map<const ModelAsset*, KnownModel> models_;
  /// A cut of a model has the same index as the whole.
  std::map<Digest, uint32_t> catalog_;
  /// By their keys.
  boost::unordered_flat_map<uint64_t, uint32_t> batches_;
  /// By the model, and whether its morphs are in it.
  std::map<std::pair<const ModelAsset*, bool>, uint32_t> palettes_;
  FixedSet fixed_;
  SceneCounts counts_;
};

bool is_mirrored(const Mat44& transform);

}  // namespace dw
