#pragma once

#include <map>
#include <set>

#include "storage/sql/players/identities.h"

namespace dw {

/// Each player's progress in each world, and the one public room that holds it. room/commits/progress_keeper.h has
/// the room's side.
class ProgressStore {
 public:
  explicit ProgressStore(Sql& sql) : sql_(sql) {}

  /// Ledger::claim_progress().
  Result<std::vector<PlayerProgress>> claim(std::string_view room, std::span<const PlayerId> players);
  /// Its part of Ledger::commit(), once the room's epoch has been checked.
  Result<> commit(std::string_view room, const Commit& commit);
  /// From a room that will not let go by itself. That fences it.
  Result<> take_back(std::string_view room);

  Result<std::vector<PlayerProgress>> held_by(std::string_view room);
  /// HouseRules::wanted.
  Result<std::set<PlayerId>> wanted_from(std::string_view room);
  /// How many each room holds, which is how many play there, give or take the last 2 s.
  Result<std::map<std::string, uint64_t>> count_by_room();
  struct Holder {
    std::string room;
    bool still_holds = false;
  };
  /// The room that holds it, or last did. Empty for none.
  Result<Holder> last_holder(const WorldKey& world, const Identity& identity);
  Result<std::vector<StateRecord>> read(const WorldKey& world, const Identity& identity);
  /// A page of a world's, of those that are not empty, by identity.
  Result<std::map<Identity, std::vector<StateRecord>>> list(const WorldKey& world, const Identity& after, size_t limit);

 private:
  Result<> write(const WorldKey& world, const Identity& identity, std::span<const StateRecord> records);

  Sql& sql_;
};

}  // namespace dw
