#pragma once

#include "hosting/rooms.h"

namespace dw {

struct IssuedInvitation {
  Invitation invitation;
  /// It is not stored, so it is known only now.
  std::string code;
};

/// Either may be left as it is.
struct SanctionChange {
  std::optional<bool> muted;
  std::optional<bool> banned;
};

/// Who may come into the rooms, and what an owner does about those who have. Any thread may call it except a room's.
class Doorkeeper {
 public:
  Doorkeeper(Directory& directory, Rooms& rooms) : directory_(directory), rooms_(rooms) {}

  /// Why someone without a session may not have one, if so. Those who have one are never locked out.
  Result<std::optional<std::string>> find_objection(std::string_view room, std::string_view address,
                                                    const std::optional<std::string>& invitation_code);
  Result<IssuedInvitation> invite(std::string_view room, std::string name, int64_t lifetime_ms);

  // These need the room to be running here.
  Result<> kick(std::string_view room, PlayerId player);
  /// A ban also keeps out newcomers from the address that the player is connected from.
  Result<Sanction> sanction(std::string_view room, PlayerId player, SanctionChange change);

 private:
  Directory& directory_;
  Rooms& rooms_;
  std::mutex sanctions_mutex_;
};

}  // namespace dw
