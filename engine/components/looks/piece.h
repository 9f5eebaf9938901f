#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "assets/model_asset.h"

namespace dw {

template <class Value>
struct Type;

/// Each primitive fills the cube from -0.5 to 0.5. Cylinders and cones stand along Y, a cone's tip up.
enum class Shape : uint8_t { Box, Sphere, Cylinder, Cone, Model };

struct Material {
  Color color = 0xB8B2A7;
  float roughness = 0.85F;
  float metalness = 0;
  Color emissive = 0;
  float emissive_intensity = 1;
  float opacity = 1;
  float ripples = 0;

  auto operator<=>(const Material&) const = default;
};

/// One primitive or model, placed in its owner's frame.
struct Piece {
  Shape shape = Shape::Box;
  /// Set for Shape::Model, which keeps its own materials.
  std::shared_ptr<const ModelAsset> asset;
  Material material;
  Mat44 transform = Mat44::sIdentity();

  /// It is a model without triangles.
  bool is_hollow() const { return asset && asset->model.collision_indices.empty(); }
  /// What takes the cube from -0.5 to 0.5 to its bounds, were it placed by `placement`.
  Mat44 box_under(const Mat44& placement) const;
};

/// In their owner's frame. Invalid if they have no triangles.
AABox bounds_of(const std::vector<Piece>& pieces);

/// The `shape` or `model` of an object or a part, with its `material`.
struct Form {
  std::optional<Shape> shape;
  std::shared_ptr<const ModelAsset> model;
  Material material;

  static Type<Form> keys(Type<std::shared_ptr<const ModelAsset>> model_type);
  std::optional<Piece> piece() const;
};

Type<std::vector<Piece>> parts_type(size_t limit);

// The keys of a Transform.
Type<Transform> position_key(std::string_view description);
Type<Transform> rotation_and_scale_keys();

}  // namespace dw
