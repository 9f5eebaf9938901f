#pragma once

#include <deque>

#include "authoring/library.h"

namespace dw {

// Past either of the first two, the oldest preview goes.
inline constexpr size_t kMaxPreviews = 16;
inline constexpr size_t kMaxPreviewBytes = size_t{512} << 20;
inline constexpr int64_t kPreviewLifetimeMs = int64_t{4} * 60 * 60 * 1000;

struct Preview {
  /// Stands where a room's id would. Whoever knows it may download the world.
  std::string id;
  SharedWorld world;
  int64_t expires_at_ms = 0;
};

/// Unsaved worlds that a solo journey may load for a while. They are held in memory only. Any thread may use this.
class Previews {
 public:
  explicit Previews(size_t max_bytes = kMaxPreviewBytes) : max_bytes_(max_bytes) {}

  Result<Preview> add(SharedWorld world, int64_t now_ms);

  // Null if there is none.
  SharedWorld find(std::string_view id, int64_t now_ms);
  SharedWorld find_with_part(const Digest& part, int64_t now_ms);

 private:
  SharedWorld find_if(int64_t now_ms, const std::function<bool(const Preview&)>& is_wanted);

  size_t max_bytes_;
  std::mutex mutex_;
  /// Oldest first.
  std::deque<Preview> previews_;
};

}  // namespace dw
