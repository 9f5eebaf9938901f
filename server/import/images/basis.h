#pragma once

#include "import/images/decode.h"

// Both take a KTX2 file whose layout is sound, and run the transcoder that pages run.

namespace dw {

/// Whether each of its mipmaps can be decoded.
Result<> check_basis(ByteView ktx2);

/// Its largest mipmap.
Result<Picture> decode_basis(ByteView ktx2);

}  // namespace dw
