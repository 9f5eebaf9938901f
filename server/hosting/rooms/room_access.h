#pragma once

#include "hosting/rooms/rooms.h"
#include "storage/sql/players/identities.h"

namespace dw {

/// Someone at a room's door, and what they show.
struct Caller {
  /// As Peer::address().
  std::string address;
  std::optional<std::string> invitation;
  /// The likeliest first. Some may be of other sites. At most kMaxRecalledTokens.
  std::vector<std::string> tokens;
  /// The owner's, or that of a creator of the room's world.
  bool has_key = false;
};

struct Session {
  std::string token;
  TokenHolder holder;
  /// Nobody, if the site knows the token but the room has no journey for it yet.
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
  RoomAccess(const Stores& stores, Rooms& rooms)
      : sql_(stores.sql), directory_(stores.directory), ledger_(stores.ledger), rooms_(rooms) {}

  /// Of the first token that the site knows. If the room has no journey for that one, and `may_join`, the journey of a
  /// later token becomes its own where that loses nothing. Otherwise a guest goes on with the later token.
  Result<std::optional<Session>> resume_session(std::string_view room, const Caller& caller, bool may_join);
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
  Result<std::string> development_invitation(const WorldKey& world, std::string_view secret,
                                             std::string_view maker = kOwnerMaker);

  // These need the room to be running here.
  Result<> kick(std::string_view room, PlayerId player, std::string reason = "a moderator has sent you away");
  /// A ban also keeps out newcomers from the address that the player last came from, invited or not.
  Result<Sanction> sanction(std::string_view room, PlayerId player, SanctionChange change);

 private:
  struct Known : Session {
    PlayerRecord record{};
  };

  /// Each token that the site knows, in the caller's order.
  Result<std::vector<Known>> look_up(std::string_view room, const Caller& caller);
  Result<> check_newcomer(const RoomEntry& room, const Caller& caller);

  Sql& sql_;
  Directory& directory_;
  Ledger& ledger_;
  Rooms& rooms_;
  std::mutex changing_mutex_;
};

}  // namespace dw
