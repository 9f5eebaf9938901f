#pragma once

#include <map>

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

/// The different cuts of models that some objects have. Each takes memory of its own, so a place may have only so much.
class CutModels {
 public:
  /// `size` is its triangles and nodes together.
  void add(const Digest& key, size_t size) { total_ += sizes_.emplace(key, size).second ? size : 0; }
  void add(const CutModels& others) {
    for (const auto& [key, size] : others.sizes_) add(key, size);
  }
  Result<> check() const;

 private:
  std::map<Digest, size_t> sizes_;
  size_t total_ = 0;
};

}  // namespace dw
