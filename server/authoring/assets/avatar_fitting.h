#pragma once

#include "authoring/assets/importer.h"
#include "storage/sql/players/avatar_store.h"

namespace dw {

// The budget of a player's own avatar, which everyone near them has to download and draw.
inline constexpr size_t kMaxAvatarBytes = size_t{24} << 20;
inline constexpr size_t kMaxAvatarTriangles = 70'000;
inline constexpr size_t kMaxAvatarDraws = 80;
inline constexpr size_t kMaxAvatarNodes = 512;
/// Its joints, once for each skin that has them, and its rigid meshes.
inline constexpr size_t kMaxAvatarMatrices = 1024;
inline constexpr size_t kMaxAvatarTextureBytes = size_t{128} << 20;
/// Its width and its depth, and its reach from its hips, over its height. More would wall others in.
inline constexpr float kMaxAvatarSpan = 2;

/// Reads a file in the importer's sandbox. One that is new must be a humanoid within the budget.
Result<FittedAvatar> fit_avatar(const ImporterSettings& settings, ByteView file, Age age);

}  // namespace dw
