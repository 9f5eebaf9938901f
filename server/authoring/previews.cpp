#include "authoring/previews.h"

#include <algorithm>

#include "storage/secrets.h"

namespace dw {
namespace {

constexpr size_t kIdBytes = 16;

}  // namespace

Result<Preview> Previews::add(SharedWorld world, int64_t now_ms) {
  if (estimate_bytes(*world) > max_bytes_) {
    return fail(ErrorCode::Limit, "a preview of this world would take more than ", max_bytes_ >> 20, " MiB");
  }
  const std::scoped_lock lock(mutex_);
  previews_.push_back({"preview-" + random_hex(kIdBytes), std::move(world), now_ms + kPreviewLifetimeMs});
  size_t bytes = 0;
  for (const Preview& preview : previews_) bytes += estimate_bytes(*preview.world);
  for (; previews_.size() > kMaxPreviews || bytes > max_bytes_; previews_.pop_front()) {
    bytes -= estimate_bytes(*previews_.front().world);
  }
  return previews_.back();
}

SharedWorld Previews::find(std::string_view id, int64_t now_ms) {
  return find_if(now_ms, [&](const Preview& preview) { return preview.id == id; });
}

SharedWorld Previews::find_with_part(const Digest& part, int64_t now_ms) {
  return find_if(now_ms, [&](const Preview& preview) { return has_part(*preview.world, part); });
}

SharedWorld Previews::find_if(int64_t now_ms, const std::function<bool(const Preview&)>& is_wanted) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(previews_, [&](const Preview& preview) { return preview.expires_at_ms <= now_ms; });
  const auto found = std::ranges::find_if(previews_, is_wanted);
  return found == previews_.end() ? nullptr : found->world;
}

}  // namespace dw
