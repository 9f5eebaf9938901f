#pragma once

#include "core/bytes.h"
#include "core/error.h"

namespace dw {

Bytes gzip(ByteView bytes);
/// In under half the time, for a fifth more bytes.
Bytes gzip_quickly(ByteView bytes);

/// Stops as soon as the output passes `max_bytes`, however small the input is.
Result<Bytes> gunzip(ByteView compressed, size_t max_bytes);

}  // namespace dw
