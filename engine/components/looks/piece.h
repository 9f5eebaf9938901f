#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "assets/image_asset.h"
#include "assets/model_cut.h"

namespace dw {

template <class Value>
struct Type;

/// Each primitive fills the cube from -0.5 to 0.5. Cylinders and cones stand along Y, a cone's tip up. A poster
/// is the square that faces +Z, and is never among an object's pieces.
enum class Shape : uint8_t { Box, Sphere, Cylinder, Cone, Model, Poster };

struct Material {
  Color color = 0xB8B2A7;
  float roughness = 0.85F;
  float metalness = 0;
  Color emissive = 0;
  float emissive_intensity = 1;
  float opacity = 1;
  float ripples = 0;
  /// Each may be null, and multiplies what it is named for.
  std::shared_ptr<const ImageAsset> map{};
  std::shared_ptr<const ImageAsset> normal_map{};
  std::shared_ptr<const ImageAsset> roughness_map{};
  std::shared_ptr<const ImageAsset> metalness_map{};
  std::shared_ptr<const ImageAsset> emissive_map{};
  /// Metres that the width of those covers.
  float tile = 1;

  /// The few that a terrain's layer has.
  static Type<Material> keys_for_ground();
  /// In the order of frame.fbs.
  std::array<const ImageAsset*, 5> maps() const {
    return {map.get(), normal_map.get(), roughness_map.get(), metalness_map.get(), emissive_map.get()};
  }

  auto operator<=>(const Material&) const = default;
};

/// One primitive or model, placed in its owner's frame.
struct Piece {
  Shape shape = Shape::Box;
  /// Set for Shape::Model, which keeps its own materials.
  std::shared_ptr<const ModelAsset> asset;
  Material material;
  Mat44 transform = Mat44::sIdentity();
  /// Multiplies a model's own lights.
  float light_scale = 1;

  /// It is a model without triangles.
  bool is_hollow() const { return asset && asset->model.collision_indices.empty(); }
  /// What takes the cube from -0.5 to 0.5 to its bounds, were it placed by `placement`.
  Mat44 box_under(const Mat44& placement) const;
};

/// In their owner's frame. Invalid if they have no triangles.
AABox bounds_of(const std::vector<Piece>& pieces);

/// The `shape` or `model` of an object or a part, with its `material` or its choice of nodes.
struct Form {
  std::optional<Shape> shape;
  /// Once it has been read, only what is chosen of it.
  std::shared_ptr<const ModelAsset> model;
  NodeChoice nodes;
  float light_scale = 1;
  Material material;
  /// In the model. A node that is used alone stands on its own.
  Vec3 origin = Vec3::sZero();

  /// With `is_own`, the clips and nodes that are named after it are its model's.
  static Type<Form> keys(bool is_own);
  std::optional<Piece> piece() const;
};

/// One node of the object's own model, which moves apart from the rest.
struct LooseNode {
  std::shared_ptr<const ModelAsset> moving;
  std::shared_ptr<const ModelAsset> rest;
  /// In the model.
  Vec3 origin = Vec3::sZero();

  static Type<LooseNode> type();
};

Type<std::vector<Piece>> parts_type(size_t limit);

// The keys of a Transform.
Type<Transform> position_key(std::string_view description);
Type<Transform> rotation_and_scale_keys();

}  // namespace dw
