#pragma once

#include "content/read_pieces.h"

namespace dw {

/// Validates and compiles one entry of `places`. Null after a fault.
std::shared_ptr<const Place> read_place(const Field& field, const Assets& assets);

/// An object's `id`, `position` and `pickup`. With a rig, equipment must name one of its attachments.
Item read_item(const Field& object, std::string_view place_id, const std::optional<Rig>& rig);

}  // namespace dw
