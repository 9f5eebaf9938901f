#pragma once

#include "storage/sql/sql.h"
#include "storage/stores.h"

namespace dw {

/// Rooms and the index of parts, in either database.
class SqlStore final : public Ledger, public PartIndex {
 public:
  explicit SqlStore(Sql& sql) : sql_(sql) {}

  Result<> create_room(std::string_view room, const RoomHead& head, const Belonging& belonging = {}) override;
  Result<std::optional<RoomHead>> find_head(std::string_view room) override;
  Result<StoredRoom> claim_room(std::string_view room) override;
  Result<std::vector<PlayerRecord>> find_players(std::string_view room, std::span<const Digest> identities) override;
  Result<std::vector<Recalled>> recall(std::string_view room, std::span<const Digest> token_hashes) override;
  Result<std::vector<PlayerProgress>> claim_progress(std::string_view room, std::span<const PlayerId> players) override;
  Result<std::optional<PlayerRecord>> find_player(std::string_view room, PlayerId player) override;
  Result<std::vector<PlayerRecord>> newest_players(std::string_view room, size_t limit) override;
  Result<std::vector<Digest>> documents_in_use() override;
  Result<> check_space() override { return sql_.check_space(); }
  Result<> commit(std::string_view room, const Commit& commit) override;

  Result<> record(const Digest& document, std::span<const Digest> parts) override;
  Result<std::optional<Digest>> find_document(const Digest& part) override;

 private:
  Sql& sql_;
};

Result<std::vector<StateRecord>> read_state_records(Sql& sql, std::string_view room);
/// For looking at a room that may be running.
Result<StoredState> read_state(Sql& sql, std::string_view room);

}  // namespace dw
