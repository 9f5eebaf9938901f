#pragma once

#include "storage/sql/sql.h"
#include "storage/stores.h"

namespace dw {

struct RoomNotice {
  std::string room;
  /// One who is to be sent away. Without one, what is stored about the room has changed.
  PlayerId player{};
  std::string reason{};
};

/// Word for whichever server holds a room. It is posted in the transaction that makes the change, so no crash can
/// part the two.
class Notices {
 public:
  explicit Notices(Sql& sql) : sql_(sql) {}

  Result<> post(std::string_view room);
  /// To each room that has a journey of this player's. With a `reason`, the player is sent away from it.
  Result<> post_about(const Digest& identity, std::string_view reason = {});
  /// To each public room of the world.
  Result<> post_to_world(const WorldKey& world);
  /// Removes and gives them. With a `server`, only those for rooms that no other server holds.
  Result<std::vector<RoomNotice>> take(std::optional<std::string_view> server);

 private:
  Result<> insert(std::string_view rows, std::initializer_list<SqlValue> values);

  Sql& sql_;
};

}  // namespace dw
