// The allocator can only tell its use by visiting every block, which takes two frames in a large place. So it is
// counted on the way.

#include "heap.h"

#include <cerrno>
#include <cstdlib>

#include <emscripten/heap.h>
#include <malloc.h>

namespace {

size_t bytes_in_use = 0;

void* counted(void* block) {
  bytes_in_use += malloc_usable_size(block);
  return block;
}

}  // namespace

size_t dw::heap_bytes() { return bytes_in_use; }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's have reserved names.
extern "C" {

void* malloc(size_t size) { return counted(emscripten_builtin_malloc(size)); }
void* calloc(size_t count, size_t size) { return counted(emscripten_builtin_calloc(count, size)); }
void* memalign(size_t alignment, size_t size) { return counted(emscripten_builtin_memalign(alignment, size)); }

int posix_memalign(void** block, size_t alignment, size_t size) {
  *block = memalign(alignment, size);
  return *block != nullptr ? 0 : ENOMEM;
}

void* realloc(void* block, size_t size) {
  const size_t before = malloc_usable_size(block);
  void* moved = emscripten_builtin_realloc(block, size);
  if (moved != nullptr) bytes_in_use -= before;
  return counted(moved);
}

void free(void* block) {
  bytes_in_use -= malloc_usable_size(block);
  emscripten_builtin_free(block);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
