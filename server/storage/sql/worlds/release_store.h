#pragma once

#include <map>

#include "storage/sql/sql.h"
#include "storage/stores.h"

namespace dw {

struct Release {
  /// Counts a world's releases, from 1.
  uint64_t number = 0;
  RoomHead head;
  /// The document's `release` and `title`.
  std::string name{};
  std::string title{};
  /// The one room that it is for. Empty for all.
  std::string room{};
  /// Empty for the owner.
  std::string author{};
  int64_t made_at_ms = 0;
  bool is_rollback = false;
  /// The number of the release that a rollback goes back to from here. Zero for none.
  uint64_t previous = 0;
};

/// What one world's public rooms are to run. Each room follows by itself, so a release is made, for good, in the one
/// transaction that stores it.
class ReleaseStore {
 public:
  ReleaseStore(Sql& sql, WorldKey world) : sql_(sql), world_(std::move(world)) {}

  /// Tells the rooms. ErrorCode::Conflict unless its number is the next.
  Result<> add(const Release& release);
  /// Newest first, from that number down.
  Result<std::vector<Release>> list(size_t limit, uint64_t from = kMaxRevision);
  /// The newest that is for this room, or without one, for all.
  Result<Release> due_in(std::string_view room = {});
  /// Whether it has ever been released.
  Result<bool> has_document(const Digest& document);

  /// Of a room that keeps what it runs.
  Result<> note_failure(std::string_view room, uint64_t number, std::string_view reason);
  /// The reasons, by room.
  Result<std::map<std::string, std::string>> failures_of(uint64_t number);

 private:
  Sql& sql_;
  WorldKey world_;
};

}  // namespace dw
