#pragma once

#include "hosting/rooms/rooms.h"

namespace dw {

/// Someone at a room's door, and what they show.
struct Caller {
  /// As Peer::address().
  std::string address;
  std::optional<std::string> invitation;
  /// The likeliest first. Some may be of other sites. At most kMaxRecalledTokens.
  std::vector<std::string> tokens;
  /// The owner's, or a creator's.
  bool has_key = false;
};

struct Session {
  std::string token;
  PlayerId player{};
};

/// Who may have a room's world.
enum class Audience { Anyone, Admitted };

struct IssuedInvitation {
  Invitation invitation;
  /// It is not stored.
  std::string code;
};

/// Either may be left as it is.
struct SanctionChange {
  std::optional<bool> muted;
  std::optional<bool> banned;
};

/// Who may come into the rooms, and what an owner does about those who have. Any thread may call it except a room's.
class RoomAccess {
 public:
  RoomAccess(Stores stores, Rooms& rooms) : directory_(stores.directory), ledger_(stores.ledger), rooms_(rooms) {}

  /// Of the first token that the room knows. One that a lock would keep out gives way to an invitation or a key.
  Result<std::optional<Session>> find_session(std::string_view room, const Caller& caller);
  /// ErrorCode::Forbidden if the caller may not have a new session.
  Result<> check_newcomer(std::string_view room, const Caller& caller);
  /// With a key, or an invitation that holds.
  Result<bool> is_invited(std::string_view room, const Caller& caller);
  /// ErrorCode::Forbidden if the room's world is only for those who may enter, and the caller may not.
  Result<Audience> check_reader(std::string_view room, const Caller& caller);

  /// `maker`, here and below, is as an Invitation's.
  Result<IssuedInvitation> invite(std::string_view room, std::string name, int64_t lifetime_ms, std::string_view maker);
  /// The code in one maker's link to the development room. It is an ordinary invitation, whose code follows from
  /// `secret`, so that it can be shown again. Another takes its place once it is withdrawn or near its end, or the
  /// secret changes.
  Result<std::string> development_invitation(std::string_view secret, std::string_view maker = kOwnerMaker);

  // These need the room to be running here.
  Result<> kick(std::string_view room, PlayerId player);
  /// A ban also keeps out newcomers from the address that the player last came from, invited or not.
  Result<Sanction> sanction(std::string_view room, PlayerId player, SanctionChange change);

 private:
  Result<> check_newcomer(const RoomEntry& room, const Caller& caller);

  Directory& directory_;
  Ledger& ledger_;
  Rooms& rooms_;
  std::mutex changing_mutex_;
};

}  // namespace dw
