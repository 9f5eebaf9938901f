#include "storage/storage.h"

#include "storage/log.h"
#include "storage/secrets.h"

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
          .previews = previews_};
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
  const std::vector<DraftStamp> stamps = DW_TRY(tables_.history(kMaxArchivedDocuments, kMaxRevision));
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
