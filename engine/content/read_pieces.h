#pragma once

#include "content/field.h"
#include "content/limits.h"

namespace dw {

// What objects and attachments have in common.

inline constexpr Range kCoordinates{-kMaxCoordinate, kMaxCoordinate};
inline constexpr Range kDegrees{-36'000, 36'000};

struct NamedAsset {
  std::string id;
  std::shared_ptr<const Asset> asset;
};

/// The models that a place or the traveler may use.
using Assets = std::vector<NamedAsset>;

/// Null after a fault.
std::shared_ptr<const Asset> read_model_reference(const Field& field, const Assets& assets);

/// The owner's `position`, `rotation` and `scale`.
Transform read_transform(const Field& owner);

/// The owner's `shape` or `model`, with its `material`, if it has either.
std::optional<Piece> read_piece(const Field& owner, const Assets& assets);

std::vector<Piece> read_parts(const Field& parts, size_t limit, const Assets& assets);

std::optional<PointLight> read_light(const Field& light);

}  // namespace dw
