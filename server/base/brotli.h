#pragma once

#include "core/bytes.h"

namespace dw {

/// Of pages' scripts it makes about a sixth less than gzip does. Browsers take it over HTTPS and from localhost.
Bytes brotli(ByteView bytes);

}  // namespace dw
