#pragma once

#include <cstddef>

namespace dw {

/// How much of the module's heap is in use.
size_t heap_bytes();

}  // namespace dw
