#include "cli/commands/prune.h"

#include "authoring/drafting.h"
#include "authoring/library.h"
#include "cli/console.h"
#include "hosting/rooms/rooms.h"
#include "reflect/json.h"
#include "storage/files/data_folder.h"
#include "storage/sql/oversight/figures.h"
#include "storage/sql/worlds/world_store.h"
#include "storage/storage.h"

namespace dw {
namespace {

/// Far longer than an apply can take, from choosing its revision to going live.
constexpr int64_t kMaxApplyMs = int64_t{10} * 60 * 1000;
constexpr size_t kMaxRecentSaves = 100'000;

struct Opened {
  std::unique_ptr<Storage> storage;
  bool is_served = false;
};

Result<Opened> open_existing(const Location& site) {
  if (site.is_shared()) {
    std::unique_ptr<Storage> database = DW_TRY(site.look_at());
    const bool is_served = !DW_TRY(database->leases()->live_servers()).empty();
    if (DW_TRY(database->tables()).size() == lasting_tables().size()) return Opened{std::move(database), is_served};
    if (is_served) return fail(ErrorCode::Conflict, "an older server is using the database; stop it, and then prune");
    return Opened{DW_TRY(site.open(StorageLimits::none())), false};
  }
  if (!DataFolder::exists(site.data_dir)) {
    return fail(ErrorCode::NotFound, site.name(), " is not a data folder; name one with --data-dir");
  }
  // Unless a server has it, this upgrades it.
  const Result<> unserved = site.open(StorageLimits::none()).transform([](const auto&) {});
  if (!unserved && unserved.error().code != ErrorCode::Conflict) return std::unexpected(unserved.error());
  return Opened{DW_TRY(DataFolder::open_for_pruning(site.data_dir)), !unserved};
}

/// Only the latest save can be applied, so an apply that is under way is of one that was the latest a moment ago.
Result<std::vector<Digest>> documents_on_their_way(const Stores& stores) {
  const uint64_t live =
      DW_TRY(stores.ledger.find_head(development_room_of(stores.world))).value_or(RoomHead{}).revision;
  std::vector<Digest> documents;
  for (const DraftStamp& save : DW_TRY(stores.drafts.history(kMaxRecentSaves))) {
    if (save.revision < live) break;
    documents.push_back(save.hash);
    if (unix_time_ms() - save.saved_at_ms > kMaxApplyMs) break;
  }
  return documents;
}

/// A place or model is found through the last revision that had it, which may be one that is about to go.
Result<> index_parts_of(const Stores& stores, std::span<const Digest> documents) {
  Library library(stores, {.program = kThisProgram});
  for (const Digest& document : documents) {
    Archive& archive = DW_TRY(stores.published.contains(document)) ? stores.published : stores.development;
    // One that is missing or no longer compiles has no parts to find.
    const Result<SharedWorld> world = library.open_retained(archive, document);
    if (!world && world.error().may_pass()) return std::unexpected(world.error());
  }
  return {};
}

void report(const PruneOptions& options, std::span<const Digest> pruned, uint64_t bytes, uint64_t kept,
            uint64_t records) {
  if (!options.json) {
    return print_line(options.dry_run ? "Would remove " : "Removed ", pruned.size(), " of ", pruned.size() + kept,
                      " revisions, ", (bytes + 1023) >> 10, " KiB. Rooms, playtests and stored journeys need the rest.",
                      records == 0 ? "" : concat(" Ended bans and old figures: ", records, '.'));
  }
  json::array hashes;
  for (const Digest& hash : pruned) hashes.emplace_back(hash.hex());
  print_line(canonical_json(json::object{{"dryRun", options.dry_run},
                                         {"pruned", std::move(hashes)},
                                         {"bytes", bytes},
                                         {"kept", kept},
                                         {"records", records}}));
}

Result<> prune(const PruneOptions& options, const Stores& stores, bool is_served) {
  // First, so that one which goes live meanwhile is in one list or the other.
  std::vector<Digest> coming;
  for (const WorldEntry& world : is_served ? DW_TRY(WorldStore(stores.sql).list()) : std::vector<WorldEntry>()) {
    const std::vector<Digest> own = DW_TRY(documents_on_their_way(stores.storage.stores_of(world.key)));
    coming.insert(coming.end(), own.begin(), own.end());
  }
  const std::vector<Digest> in_use = DW_TRY(stores.ledger.documents_in_use());

  std::vector<Digest> unused = DW_TRY(stores.development.list());
  const size_t total = unused.size();
  std::erase_if(unused, [&](const Digest& hash) {
    return std::ranges::binary_search(in_use, hash) || std::ranges::contains(coming, hash);
  });
  uint64_t bytes = 0;
  for (const Digest& hash : unused) bytes += DW_TRY(stores.development.bytes_of(hash));

  if (!options.dry_run && !unused.empty()) {
    DW_TRY(index_parts_of(stores, in_use));
    for (const Digest& hash : unused) DW_TRY(stores.development.remove(hash));
  }
  report(options, unused, bytes, total - unused.size(),
         DW_TRY(prune_oversight(stores.sql, unix_time_ms(), options.dry_run)));
  return {};
}

}  // namespace

Result<> run_prune(const PruneOptions& options) {
  const Opened site = DW_TRY(open_existing(options.site));
  return site.storage->hold_development([&] { return prune(options, site.storage->stores(), site.is_served); });
}

}  // namespace dw
