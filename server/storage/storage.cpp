#include "storage/storage.h"

#include "base/log.h"
#include "base/secrets.h"

namespace dw {

Stores Storage::stores() {
  return {.ledger = tables_,
          .drafts = tables_,
          .parts = tables_,
          .assets = *blobs_.assets,
          .published = *blobs_.published,
          .development = *blobs_.development,
          .saved = *blobs_.saved,
          .playtests = tables_,
          .cooked = *blobs_.cooked,
          .directory = directory_,
          .keys = keys_,
          .previews = previews_,
          .file_history = file_history_,
          .asset_files = asset_files_};
}

Result<std::string> Storage::site_id() {
  // Of the first save, which sites of every format have, and which never changes.
  const std::vector<DraftStamp> first = DW_TRY(tables_.history(1, 2));
  if (first.empty())
    return fail(ErrorCode::Corrupt, "the draft's first save is missing; restore the site from a backup");
  return sha256(concat(first.front().saved_at_ms, first.front().hash.hex())).hex().substr(0, 2 * kSecretIdBytes);
}

Result<> Storage::check_unused() {
  const bool has_history = DW_TRY(blobs_.development->usage()).count > 0 || DW_TRY(directory_.count()) > 0;
  if (!has_history) return {};
  return fail(ErrorCode::Corrupt,
              "it has a site's revisions but not its default room, as when a backup or a restore was ",
              "cut short, so no world was seeded over it. Run that again, or choose an empty place for a new site");
}

Result<std::string> Storage::editor_key() {
  if (std::optional<std::string> key = DW_TRY(find_editor_key())) return *key;
  DW_TRY(keep_editor_key(random_hex(kKeyBytes)));
  return editor_key();
}

Result<> Storage::gather_saved_documents() {
  const auto keep = [&](const DraftStamp& stamp, const Result<std::string>& document) {
    const Result<> kept = document.and_then([&](std::string_view text) { return blobs_.saved->put(text); });
    if (!kept) log_warning(concat("revision ", stamp.revision, " is left out of the history: ", kept.error().message));
  };
  const std::vector<DraftStamp> stamps = DW_TRY(tables_.history(UINT32_MAX, kMaxRevision));
  for (const DraftStamp& stamp : stamps) {
    if (DW_TRY(blobs_.saved->contains(stamp.hash))) continue;
    if (stamp == stamps.front()) {
      keep(stamp, DW_TRY(tables_.latest()).document);
    } else if (DW_TRY(blobs_.published->contains(stamp.hash))) {
      keep(stamp, blobs_.published->read(stamp.hash));
    } else if (DW_TRY(blobs_.development->contains(stamp.hash))) {
      keep(stamp, blobs_.development->read(stamp.hash));
    }
  }
  return {};
}

}  // namespace dw
