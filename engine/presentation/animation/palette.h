#pragma once

#include <array>
#include <span>
#include <vector>

#include "assets/model.h"

namespace dw {

/// Each transform below its node at which a mesh is drawn.
std::span<const Mat44> placements_of(const ModelMesh& mesh);

/// Each node's transform in model space, at rest.
std::vector<Mat44> rest_pose(const Model& model);

/// The matrices that place some of a model's meshes: one for each joint of a skin, however many meshes share that
/// skin, and one for each rigid mesh. After those come morph weights, less their defaults, sixteen to a matrix.
class PaletteLayout {
 public:
  struct Part {
    /// The mesh's node in the glTF file.
    uint32_t source_node = 0;
    bool skinned = false;
    uint32_t offset = 0;
    /// Of its morph weights, if clips change them.
    int32_t weights = kNone;
    /// An index into the model's.
    uint32_t mesh = 0;
    /// That one's.
    const std::vector<uint32_t>* targets = nullptr;
  };

  /// `meshes` are indices into the model's.
  PaletteLayout(const Model& model, std::span<const uint32_t> meshes);

  size_t size() const { return entries_.size() + weight_matrices_; }
  /// Those of its joints and rigid meshes.
  size_t placing_size() const { return entries_.size(); }
  std::span<const Part> parts() const { return parts_; }
  uint32_t joint_count() const { return joint_count_; }
  uint32_t triangle_count() const { return triangle_count_; }

  /// Fills `palette` from the nodes' transforms. Returns a box around every vertex: a skinned one is a weighted mean of
  /// points that each lie in a joint's own box.
  AABox write(std::span<const Mat44> world, std::span<Mat44> palette) const;
  /// Fills in the rest: `set(mesh, weights)` is to write each mesh's morph weights.
  template <class Set>
  void write_weights(const Model& model, std::span<Mat44> palette, const Set& set) const {
    for (const Part& part : parts_) {
      if (part.weights == kNone) continue;
      const std::vector<float>& rest = model.meshes[part.mesh].weights;
      const std::span weights(reinterpret_cast<float*>(&palette[part.weights]), rest.size());
      set(part.mesh, weights);
      std::ranges::transform(weights, rest, weights.begin(), std::minus());
    }
  }

 private:
  struct Entry {
    /// From the stored vertices to the node's frame: the columns of an affine matrix.
    std::array<Float3, 4> bind{};
    /// Of the stored vertices that this matrix moves.
    Float3 center;
    Float3 extent;
    uint32_t node = 0;
    bool moves_vertices = false;
  };

  uint32_t add_entry(uint32_t node, const Mat44& bind, const AABox& bounds);

  std::vector<Entry> entries_;
  std::vector<Part> parts_;
  size_t weight_matrices_ = 0;
  uint32_t joint_count_ = 0;
  uint32_t triangle_count_ = 0;
};

}  // namespace dw
