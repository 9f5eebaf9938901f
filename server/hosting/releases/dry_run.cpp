#include "hosting/releases/dry_run.h"

#include "base/event_loop.h"
#include "base/secrets.h"
#include "scripting/migration.h"
#include "simulation/saves/progress.h"
#include "storage/sql/players/progress_store.h"
#include "storage/sql/sql_store.h"

namespace dw {
namespace {

constexpr size_t kPlayersInAPage = 256;

class Trial {
 public:
  Trial(const Stores& stores, Library& library, const Content& next)
      : stores_(stores), library_(library), next_(next) {}

  Result<> try_room(const RoomEntry& room) {
    if (is_late()) return {};
    ++run_.tried.rooms;
    Result<SavedState> saved = decode_state(DW_TRY(read_state(stores_.sql, room.id)));
    if (!saved) return note_failure(room.label(), saved.error().message), Result<>();
    const std::set<Subject>& removed = removed_since(room.head.document);
    for (const Subject& subject : find_dormant(saved->state, removed)) ++run_.dormant[subject].rooms;
    migrate(saved->state, room.label(), [](Migration& migration) { return migration.migrate_room(); });
    return std::ranges::contains(removed, kPlaceSubject, &Subject::kind) ? try_journeys(room, removed) : Result<>();
  }

  Result<> try_players(const Content& current) {
    const std::set<Subject> removed = find_removed(current, next_);
    for (Identity after; !is_late();) {
      const auto page = DW_TRY(ProgressStore(stores_.sql).list(stores_.world, after, kPlayersInAPage));
      if (page.empty()) break;
      for (const auto& [identity, records] : page) {
        if (!is_late()) try_player(records, removed);
      }
      after = page.rbegin()->first;
    }
    return {};
  }

  const DryRun& outcome() const { return run_; }

 private:
  bool is_late() {
    run_.is_complete = now_ms() < deadline_;
    return !run_.is_complete;
  }

  const std::set<Subject>& removed_since(const Digest& document) {
    if (const auto known = removed_.find(document); known != removed_.end()) return known->second;
    // A head that cannot run has nothing to lose.
    const Result<SharedWorld> before = library_.open_retained(stores_.published, document);
    return removed_[document] = before ? find_removed(*(*before)->content, next_) : std::set<Subject>();
  }

  Result<> try_journeys(const RoomEntry& room, const std::set<Subject>& removed) {
    std::set<Subject> places;
    DW_TRY(stores_.sql.run("SELECT journey FROM players WHERE room = ?", {room.id}, [&](const SqlRow& row) {
      const Journey journey = decode_journey(to_bytes(row.bytes(0))).value_or(Journey());
      const Subject place{kPlaceSubject, journey.whereabouts ? journey.whereabouts->place : ""};
      if (!removed.contains(place)) return;
      ++run_.dormant[place].players;
      run_.dormant[place].rooms += places.insert(place).second ? 1 : 0;
    }));
    return {};
  }

  void try_player(std::span<const StateRecord> records, const std::set<Subject>& removed) {
    constexpr PlayerId kAnyone{1};
    ++run_.tried.players;
    const Result<std::vector<Row>> rows = decode_progress(records, kAnyone);
    // No release makes that worse, and `verify` names it.
    if (!rows) return;
    State state;
    for (const Row& row : *rows) state.apply(row);
    for (const Subject& subject : find_dormant(state, removed)) ++run_.dormant[subject].players;
    migrate(state, "", [](Migration& migration) { return migration.migrate_player(kAnyone); });
  }

  void migrate(State& state, const std::string& room, Result<> (*work)(Migration&)) {
    if (!next_.program) return;
    Transaction change(state, 0);
    Migration migration(next_, change, invoker_);
    if (const Result<> migrated = work(migration); !migrated) note_failure(room, migrated.error().message);
  }

  void note_failure(const std::string& room, const std::string& message) {
    const auto is_alike = [&](const DryRun::Failure& other) { return other.room == room && other.message == message; };
    if (const auto alike = std::ranges::find_if(run_.failures, is_alike); alike != run_.failures.end()) {
      ++alike->count;
    } else if (run_.failures.size() < kMaxDryRunFailures) {
      run_.failures.push_back({room, message, 1});
    }
  }

  const Stores& stores_;
  Library& library_;
  const Content& next_;
  Millis deadline_ = now_ms() + kMaxDryRunMs;
  Invoker invoker_{random_seed(), [](const ScriptLine&) {}};
  /// By the document that a room runs.
  std::map<Digest, std::set<Subject>> removed_;
  DryRun run_;
};

}  // namespace

Result<DryRun> try_release(const Stores& stores, Library& library, std::span<const RoomEntry> rooms,
                           const Content& current, const Content& next) {
  Trial trial(stores, library, next);
  for (const RoomEntry& room : rooms) DW_TRY(trial.try_room(room));
  DW_TRY(trial.try_players(current));
  return trial.outcome();
}

}  // namespace dw
