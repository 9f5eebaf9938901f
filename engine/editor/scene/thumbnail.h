#pragma once

#include "assets/asset.h"
#include "core/bytes.h"
#include "core/error.h"
#include "core/hash.h"

namespace dw::editor {

/// The Scene and the Frame of a square picture.
struct Thumbnail {
  Bytes scene;
  Bytes frame;
};

/// A model of any size, an image or a heightmap under studio light, filling the picture. `source` is the hash of its
/// file.
Result<Thumbnail> portray(AssetKind kind, const Digest& source, ByteView cooked);

}  // namespace dw::editor
