#pragma once

#include "components/characters/avatar.h"
#include "components/characters/character_keys.h"

namespace dw {

/// An avatar as it is written: what the `traveler` and each of the `avatars` have in common.
struct AvatarKeys {
  std::string id;
  std::string name;
  std::shared_ptr<const ModelAsset> model;
  CharacterKeys character;
  float airborne_at = 0.5F;
  std::optional<float> scale;
  std::optional<float> yaw;
  std::optional<Vec3> offset;
  std::string coat_material;
  std::vector<uint32_t> hidden_nodes;

  /// All but `id`.
  static Type<AvatarKeys> keys();
  /// Of an entry of `avatars`.
  static Type<Avatar> listed_type();

  /// One that names no clips moves by the scope's graph, if there is one.
  Avatar complete(const Field& field) &&;
};

}  // namespace dw
