#pragma once

#include <cstddef>

namespace dw {

// In a crowd, the kernel's work for each socket pushes a player's data out of the cache between one use and the next.
// A loop over players asks for a later one's, so that the waits overlap. A client's is as cold when a message comes.

inline constexpr size_t kCacheLineBytes = 64;

inline void prefetch(const void* first, size_t size) {
  const auto* bytes = static_cast<const std::byte*>(first);
  for (size_t offset = 0; offset < size; offset += kCacheLineBytes) __builtin_prefetch(bytes + offset);
  if (size > 0) __builtin_prefetch(bytes + size - 1);
}

template <class Value>
void prefetch(const Value& value) {
  prefetch(&value, sizeof value);
}

}  // namespace dw
