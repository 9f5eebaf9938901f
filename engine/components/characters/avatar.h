#pragma once

#include "animation/graph/graph.h"

namespace dw {

/// Begins the id of an avatar that a player has uploaded, before its file's hash. No authored id has a tab.
inline constexpr char kUploadMark = '\t';

inline std::string upload_id(const Digest& file) { return kUploadMark + file.hex(); }
inline std::optional<Digest> upload_in(std::string_view id) {
  return id.starts_with(kUploadMark) ? Digest::from_hex(id.substr(1)) : std::nullopt;
}

/// One that a player can choose.
struct AvatarChoice {
  /// Empty for the world's `traveler`.
  std::string id;
  std::string name;

  bool operator==(const AvatarChoice&) const = default;
};

/// A body that a traveler can have. Names from the document are already resolved to indices.
struct Avatar : AvatarChoice {
  /// Never null.
  std::shared_ptr<const Character> character{};
  /// From model space to the motor's frame, whose origin is the capsule's centre and whose forward is -Z.
  Mat44 placement = Mat44::sIdentity();
  /// The name of the material that takes the coat's colour; empty for none.
  std::string coat_material{};
  /// Indices into the model's meshes, without the hidden ones.
  std::vector<uint32_t> meshes{};
  /// The same, of its lights.
  std::vector<uint32_t> lights{};

  const Skeleton& skeleton() const { return *character->skeleton; }
  const ModelAsset& asset() const { return *skeleton().asset; }
  const Model& model() const { return skeleton().model(); }
  /// From the model's units to metres.
  float scale() const { return placement.GetAxisY().Length(); }

  /// A player's own, which must be a humanoid. Its clips and lights are not used. `graph` is as ReadScope's.
  static Result<Avatar> of_upload(std::shared_ptr<const ModelAsset> asset,
                                  const std::shared_ptr<const Character>& graph, AssetCache& cache);
};

}  // namespace dw
