#include "assets/model_asset.h"

#include "assets/asset.h"

namespace dw {

TypeInfo describe_models() {
  const Type<Solidity> solidity = types::choice<Solidity>("collision", kSolidities).with("default", R"("mesh")");
  Type<AssetEntry> more =
      unread_key<AssetEntry>("collision", solidity, "Collision",
                             "What the atelier and `darkwind import` give to the objects that they make of it.")
          .titled("Model", "A file that objects and the traveler can use.")
          .checked([solidity](const Field& field, const AssetEntry&) {
            if (field["collision"]) solidity.read(field["collision"]);
          });
  return describe_asset_list(AssetKind::Model, "Models", "The glTF, VRM, FBX and OBJ files that it uses.",
                             "A .glb, .gltf, .vrm, .vrma, .fbx or .obj, relative to the world file.", std::move(more));
}

Result<std::shared_ptr<Asset>> load_model(ByteView cooked, AssetCache& cache) {
  auto asset = std::make_shared<ModelAsset>();
  asset->model = DW_TRY(decode_model(cooked));
  asset->collision = collision_of(asset->model, cache);
  return asset;
}

std::shared_ptr<const TriangleMesh> collision_of(const Model& model, AssetCache& cache) {
  const Digest key =
      sha256(hash_of_memory(model.collision_positions).hex() + hash_of_memory(model.collision_indices).hex());
  if (auto known = cache.meshes.recall(key)) return known;
  return cache.meshes.remember(key, build_triangle_mesh(model.collision_positions, model.collision_indices));
}

}  // namespace dw
