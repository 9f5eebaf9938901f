#include "storage/storage.h"

#include "base/log.h"
#include "base/secrets.h"
#include "storage/sql/worlds/world_blobs.h"

namespace dw {

Storage::OfWorld& Storage::of_world(const WorldKey& world) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = worlds_.find(world); known != worlds_.end()) return known->second;
  const BlobOwner owner(*sql_, world);
  Blobs owned{.assets = make_owned_assets(*blobs_.assets, owner),
              .development = make_owned_archive(*blobs_.development, owner),
              .saved = make_owned_archive(*blobs_.saved, owner)};
  OfWorld made{{*sql_, tables_, world}, {*sql_, world}, {*sql_, world}, {*sql_, world}, std::move(owned)};
  return worlds_.emplace(world, std::move(made)).first->second;
}

Stores Storage::stores_with(const WorldKey& world, const Blobs& blobs) {
  OfWorld& own = of_world(world);
  return {.storage = *this,
          .sql = *sql_,
          .world = world,
          .ledger = tables_,
          .drafts = own.drafts,
          .parts = tables_,
          .assets = *blobs.assets,
          .published = *blobs_.published,
          .development = *blobs.development,
          .saved = *blobs.saved,
          .playtests = own.drafts,
          .cooked = *blobs_.cooked,
          .directory = directory_,
          .keys = own.keys,
          .previews = previews_,
          .file_history = own.file_history,
          .asset_files = own.asset_files};
}

Stores Storage::stores() { return stores_with({}, blobs_); }

Stores Storage::stores_of(const WorldKey& world) { return stores_with(world, of_world(world).blobs); }

Result<std::string> Storage::site_id() {
  // Of the first save, which sites of every format have, and which never changes.
  const std::vector<DraftStamp> first = DW_TRY(stores().drafts.history(1, 2));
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
  const std::vector<DraftStamp> stamps = DW_TRY(stores().drafts.history(UINT32_MAX, kMaxRevision));
  for (const DraftStamp& stamp : stamps) {
    if (DW_TRY(blobs_.saved->contains(stamp.hash))) continue;
    if (stamp == stamps.front()) {
      keep(stamp, DW_TRY(stores().drafts.latest()).document);
    } else if (DW_TRY(blobs_.published->contains(stamp.hash))) {
      keep(stamp, blobs_.published->read(stamp.hash));
    } else if (DW_TRY(blobs_.development->contains(stamp.hash))) {
      keep(stamp, blobs_.development->read(stamp.hash));
    }
  }
  return {};
}

}  // namespace dw
