#include "storage/audit.h"

#include <set>

#include "assets/asset.h"
#include "simulation/saves/journey.h"
#include "simulation/saves/progress.h"
#include "storage/sql/sql_store.h"

namespace dw {
namespace {

std::vector<AssetRef> assets_named_in(std::string_view document) {
  json::value world = parse_json(document).value_or(json::value());
  std::vector<AssetRef> assets;
  for (const auto& [kind, entry] : asset_entries_in(world)) {
    const json::value& hash = (*entry)["sha256"];
    if (hash.is_string())
      assets.push_back({.kind = kind, .hash = Digest::from_hex(hash.get_string()).value_or(Digest{})});
  }
  return assets;
}

class Auditor {
 public:
  explicit Auditor(Storage& storage) : storage_(storage), sql_(storage.sql()), stores_(storage.stores()) {}

  Result<> run() {
    DW_TRY(check_assets());
    DW_TRY(check_archive(stores_.published));
    DW_TRY(check_archive(stores_.development));
    playable_ = documents_;
    DW_TRY(check_archive(stores_.saved));
    audit_.documents = documents_.size();
    DW_TRY(check_drafts());
    DW_TRY(check_rooms());
    if (DW_TRY(has_table("worlds"))) DW_TRY(check_releases().and_then([&] { return check_progress(); }));
    return sql_.run("SELECT room, document, journey, id FROM players", {},
                    [&](const SqlRow& row) { check_player(row); });
  }

  const Audit& audit() const { return audit_; }

 private:
  void note(std::string fault) {
    if (audit_.fault_count++ < kMaxReportedFaults) audit_.faults.push_back(std::move(fault));
  }

  Result<> check_assets() {
    for (const Digest& hash : DW_TRY(stores_.assets.list())) {
      assets_.insert(hash);
      if (const Result<Bytes> file = stores_.assets.read(hash); !file) note(file.error().message);
    }
    audit_.models = assets_.size();
    return {};
  }

  /// Much quicker than parsing it, which nearly no document then needs.
  bool names_only_known_assets(std::string_view document) const {
    constexpr std::string_view kKey = R"("sha256":")";
    return std::ranges::all_of(std::views::split(document, kKey) | std::views::drop(1), [&](const auto& rest) {
      const std::optional<Digest> named = Digest::from_hex(std::string_view(rest).substr(0, 2 * sizeof(Digest)));
      return named && assets_.contains(*named);
    });
  }

  void check_assets_of(const Digest& hash, std::string_view document) {
    if (names_only_known_assets(document)) return;
    for (const AssetRef& asset : assets_named_in(document)) {
      // One that a running server stored after the listing is found by reading.
      if (!assets_.insert(asset.hash).second || stores_.assets.read(asset.hash)) continue;
      note(concat("the ", type_of(asset.kind).name, " ", asset.hash.hex(), " is missing; revision ", hash.hex(),
                  " names it"));
    }
  }

  Result<> check_archive(Archive& archive) {
    for (const Digest& hash : DW_TRY(archive.list())) {
      documents_.insert(hash);
      const Result<std::string> document = archive.read(hash);
      document ? check_assets_of(hash, *document) : note(document.error().message);
    }
    return {};
  }

  /// A database is looked at without being upgraded.
  Result<bool> has_table(std::string_view name) {
    return std::ranges::contains(DW_TRY(storage_.tables()), name, &Table::name);
  }

  Result<> check_drafts() {
    const auto read = [](const SqlRow& row) { return std::pair(row.digest(0), row.text(1)); };
    const auto drafts =
        DW_TRY(sql_.rows("SELECT hash, document FROM draft_documents NATURAL JOIN draft_revisions", {}, read));
    if (drafts.empty()) note("no draft has been saved");
    for (const auto& [hash, document] : drafts)
      sha256(document) == hash ? check_assets_of(hash, document)
                               : note("the draft is damaged: it does not have its hash");
    return {};
  }

  Result<> check_releases() {
    return sql_.run("SELECT id, number, document FROM releases JOIN worlds ON key = world", {}, [&](const SqlRow& row) {
      check_state(concat("release ", row.number(1), " of the world ", quote(row.text(0))), row.digest(2), {});
    });
  }

  Result<> check_progress() {
    DW_TRY(sql_.run(
        "SELECT id, identity, progress_rows.key, value FROM progress_rows JOIN worlds ON worlds.key = world", {},
        [&](const SqlRow& row) {
          if (decode_progress(std::array{StateRecord{row.text(2), to_bytes(row.bytes(3))}}, PlayerId{1})) return;
          note(concat("the progress of ", row.digest(1).hex(), " in the world ", quote(row.text(0)), " is damaged"));
        }));
    return sql_.run(
        "SELECT identity, room FROM progress WHERE held = 1 AND NOT EXISTS (SELECT 1 FROM players WHERE "
        "players.room = progress.room AND id = player AND token_hash = identity)",
        {}, [&](const SqlRow& row) {
          note(concat("the progress of ", row.digest(0).hex(), " is held by room ", quote(row.text(1)),
                      ", which has no such player"));
        });
  }

  void check_state(const std::string& whose, const Digest& document, const Result<>& decoded) {
    if (!playable_.contains(document)) note(concat(whose, " is on revision ", document.hex(), ", which is missing"));
    if (!decoded) note(concat(whose, " is damaged: ", decoded.error().message));
  }

  Result<> check_rooms() {
    const bool has_records = DW_TRY(has_table("room_state"));
    const auto read = [](const SqlRow& row) { return std::tuple(row.text(0), row.digest(1), to_bytes(row.bytes(2))); };
    for (const auto& [room, document, header] : DW_TRY(sql_.rows("SELECT id, document, shared FROM rooms", {}, read))) {
      ++audit_.rooms;
      StoredState stored{header};
      if (has_records) stored.records = DW_TRY(read_state_records(sql_, room));
      check_state("room " + quote(room), document, decode_state(stored).transform([](const SavedState&) {}));
    }
    return {};
  }

  void check_player(const SqlRow& row) {
    ++audit_.players;
    const Result<Journey> journey = decode_journey(row.bytes(2));
    // One who has never entered needs no revision.
    if (journey && !journey->whereabouts) return;
    check_state(concat("player ", row.number(3), " of room ", quote(row.text(0))), row.digest(1),
                journey.transform([](const Journey&) {}));
  }

  Storage& storage_;
  Sql& sql_;
  Stores stores_;
  Audit audit_;
  std::set<Digest> assets_;
  std::set<Digest> documents_;
  /// Those that a room can load.
  std::set<Digest> playable_;
};

}  // namespace

Result<Audit> audit_site(Storage& storage) {
  Auditor auditor(storage);
  DW_TRY(storage.sql().read_consistently([&] { return auditor.run(); }));
  return auditor.audit();
}

}  // namespace dw
