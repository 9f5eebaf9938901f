#pragma once

#include "authoring/library.h"
#include "storage/sql/worlds/preview_store.h"

namespace dw {

inline constexpr int64_t kPreviewLifetimeMs = int64_t{4} * 60 * 60 * 1000;

/// Unsaved worlds that a solo journey may load for a while. Any thread may use this except a room's.
class Previews {
 public:
  Previews(PreviewStore& store, Library& library) : store_(store), library_(library) {}

  Result<Preview> add(const CompiledWorld& world, int64_t now_ms, const WorldKey& made_in = {});

  // Null if there is none.
  Result<SharedWorld> find(std::string_view id, int64_t now_ms);
  Result<SharedWorld> find_with_part(const Digest& part, int64_t now_ms);

 private:
  Result<SharedWorld> open(const std::optional<Preview>& preview);

  PreviewStore& store_;
  Library& library_;
};

}  // namespace dw
