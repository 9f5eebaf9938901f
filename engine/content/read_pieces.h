#pragma once

#include "content/content.h"
#include "core/limits.h"
#include "reflect/field.h"

namespace dw {

// What objects and attachments have in common.

inline constexpr Range kCoordinates{-kMaxCoordinate, kMaxCoordinate};
inline constexpr Range kDegrees{-36'000, 36'000};
inline constexpr Range kReaches{0.1, 50};
inline constexpr Range kStrides{0.05, 50};

struct NamedAsset {
  std::string id;
  std::shared_ptr<const Asset> asset;
};

/// The models that a place or the traveler may use, sorted by id.
using Assets = std::vector<NamedAsset>;

/// The ids of the models that a place, a template or the traveler names, sorted.
std::vector<std::string> models_used_by(const json::value& value);

/// Null after a fault.
std::shared_ptr<const Asset> read_model_reference(const Field& field, const Assets& assets);

/// By its name or its index.
uint32_t read_clip(const Field& field, const Model& model);

/// In radians, from -π to π.
float read_yaw(const Field& field, float usual_degrees = 0);

uint32_t whole_ticks(float seconds);

/// The owner's `position`, `rotation` and `scale`.
Transform read_transform(const Field& owner);

/// The owner's `shape` or `model`, with its `material`, if it has either.
std::optional<Piece> read_piece(const Field& owner, const Assets& assets);

std::vector<Piece> read_parts(const Field& parts, size_t limit, const Assets& assets);

std::optional<PointLight> read_light(const Field& light);

}  // namespace dw
