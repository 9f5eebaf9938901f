#pragma once

#include "assets/asset.h"
#include "assets/model.h"

namespace dw {

/// How much of an object blocks.
enum class Solidity { Mesh, Box, None };
/// As a world has them, in that order.
inline constexpr std::string_view kSolidities[] = {"mesh", "box", "none"};

inline constexpr std::string_view kModelExtensions[] = {".glb", ".gltf", ".fbx", ".obj", ".vrm", ".vrma"};

struct ModelAsset : Asset {
  static constexpr AssetKind kKind = AssetKind::Model;

  Model model;
  std::shared_ptr<const TriangleMesh> collision;
};

TypeInfo describe_models();
Result<std::shared_ptr<Asset>> load_model(ByteView cooked, AssetCache& cache);

/// Models that differ only in their looks share one.
std::shared_ptr<const TriangleMesh> collision_of(const Model& model, AssetCache& cache);

}  // namespace dw
