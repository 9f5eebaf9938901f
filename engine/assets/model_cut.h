#pragma once

#include "assets/model_asset.h"

namespace dw {

/// Some of a model's nodes, each with its descendants.
struct NodeChoice {
  /// Nothing for the whole model.
  std::optional<uint32_t> only;
  std::vector<uint32_t> hidden;

  bool is_whole() const { return !only && hidden.empty(); }
  /// For each of the model's nodes.
  std::vector<bool> shown_in(const Model& model) const;
};

/// In model space, at rest.
Vec3 origin_of(const Model& model, uint32_t node);

/// A model of only the chosen meshes and lights, with their own bounds and collision, which is drawn from the same
/// file. Its clips keep their indices, but its nodes do not.
std::shared_ptr<const ModelAsset> cut_model(const ModelAsset& whole, const NodeChoice& choice, AssetCache& cache);

}  // namespace dw
