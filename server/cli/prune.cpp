#include "cli/prune.h"

#include "authoring/library.h"
#include "cli/console.h"
#include "content/json.h"
#include "storage/data_folder.h"

namespace dw {
namespace {

constexpr std::string_view kWarning =
    "Solo saves are kept in players' browsers, where this cannot see them. One that was made on a pruned revision can "
    "no longer be migrated.";

Result<std::unique_ptr<Storage>> open_existing(const Location& site) {
  if (site.is_shared()) return site.look_at();
  if (!DataFolder::exists(site.data_dir)) {
    return fail(ErrorCode::NotFound, site.name(), " is not a data folder; name one with --data-dir");
  }
  auto data = site.open(StorageLimits::none());
  if (data || data.error().code != ErrorCode::Conflict) return data;
  return fail(ErrorCode::Conflict, "a server is using the data folder ", site.name(), "; stop it, and then prune");
}

/// A place or model is found through the last revision that had it, which may be one that is about to go.
Result<> index_parts_of(const Stores& stores, std::span<const Digest> documents) {
  // By the name that `serve` uses, so that the models which it has cooked are found.
  Library library(stores, {.program = kThisProgram});
  for (const Digest& document : documents) {
    Archive& archive = DW_TRY(stores.published.contains(document)) ? stores.published : stores.development;
    // One that is missing or no longer compiles has no parts to find.
    const Result<SharedWorld> world = library.open_retained(archive, document);
    if (!world && world.error().may_pass()) return std::unexpected(world.error());
  }
  return {};
}

void report(const PruneOptions& options, std::span<const Digest> pruned, uint64_t bytes, uint64_t kept) {
  if (!pruned.empty()) complain(concat("warning: ", kWarning));
  if (!options.json) {
    return print_line(options.dry_run ? "Would remove " : "Removed ", pruned.size(), " of ", pruned.size() + kept,
                      " revisions, ", (bytes + 1023) >> 10,
                      " KiB. Rooms, playtests and stored journeys need the rest.");
  }
  json::array hashes;
  for (const Digest& hash : pruned) hashes.emplace_back(hash.hex());
  print_line(canonical_json(
      json::object{{"dryRun", options.dry_run}, {"pruned", std::move(hashes)}, {"bytes", bytes}, {"kept", kept}}));
}

Result<> prune(const PruneOptions& options, Storage& storage) {
  if (storage.leases() && !DW_TRY(storage.leases()->live_servers()).empty()) {
    return fail(ErrorCode::Conflict, "servers are using the database; stop them all, and then prune");
  }
  const Stores stores = storage.stores();
  const std::vector<Digest> in_use = DW_TRY(stores.ledger.documents_in_use());

  std::vector<Digest> unused = DW_TRY(stores.development.list());
  const size_t total = unused.size();
  std::erase_if(unused, [&](const Digest& hash) { return std::ranges::binary_search(in_use, hash); });
  uint64_t bytes = 0;
  for (const Digest& hash : unused) bytes += DW_TRY(stores.development.bytes_of(hash));

  if (!options.dry_run && !unused.empty()) {
    DW_TRY(index_parts_of(stores, in_use));
    for (const Digest& hash : unused) DW_TRY(stores.development.remove(hash));
  }
  report(options, unused, bytes, total - unused.size());
  return {};
}

}  // namespace

Result<> run_prune(const PruneOptions& options) {
  const std::unique_ptr<Storage> storage = DW_TRY(open_existing(options.site));
  // A server joins under the same lock.
  return storage->exclusively([&] { return prune(options, *storage); });
}

}  // namespace dw
