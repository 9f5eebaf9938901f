#include "authoring/previews.h"

#include "base/secrets.h"

namespace dw {
namespace {

constexpr std::string_view kIdPrefix = "preview-";

}  // namespace

Result<Preview> Previews::add(const CompiledWorld& world, int64_t now_ms, const WorldKey& made_in) {
  const Preview preview{concat(kIdPrefix, random_hex(kSecretIdBytes)), world.document.hash, now_ms + kPreviewLifetimeMs,
                        made_in};
  DW_TRY(store_.add(preview, world.document.text, parts_of(world), now_ms));
  return preview;
}

Result<SharedWorld> Previews::find(std::string_view id, int64_t now_ms) {
  if (!id.starts_with(kIdPrefix)) return nullptr;
  return open(DW_TRY(store_.find(id, now_ms)));
}

Result<SharedWorld> Previews::find_with_part(const Digest& part, int64_t now_ms) {
  return open(DW_TRY(store_.find_with_part(part, now_ms)));
}

Result<SharedWorld> Previews::open(const std::optional<Preview>& preview) {
  if (!preview) return nullptr;
  if (SharedWorld known = library_.recall(preview->hash)) return known;
  return library_.compile(DW_TRY(read_document(DW_TRY(store_.read_document(*preview)))));
}

}  // namespace dw
