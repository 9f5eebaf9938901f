#pragma once

#include "storage/sql/room_ids.h"
#include "storage/sql/sql.h"
#include "storage/stores.h"

namespace dw {

inline constexpr size_t kMaxRooms = 65'536;
/// Of one room, at once.
inline constexpr size_t kMaxInvitations = 256;
inline constexpr size_t kMaxSanctions = 4096;

struct RoomOptions {
  /// May be empty.
  std::string name;
  /// Zero leaves it to the server.
  uint32_t capacity = 0;
  /// A newcomer needs an invitation.
  bool locked = false;
  /// Guests are kept out.
  bool needs_account = false;
  bool allows_voice = true;

  bool operator==(const RoomOptions&) const = default;
};

struct RoomEntry {
  std::string id;
  RoomHead head;
  RoomOptions options;
  /// Zero unless it was made with Directory::add().
  int64_t created_at_ms = 0;
  bool is_playtest = false;

  Belonging belonging{};

  bool is_public() const { return belonging.is_public; }
  /// By a creator, as a link to hand out.
  bool is_made() const { return created_at_ms != 0 && !is_overflow_room(id); }
  /// "default", "development", "overflow", "playtest" or "made".
  std::string_view kind() const;
  /// What logs and metrics call it: its id, unless that is the secret way in.
  std::string label() const;
};

inline constexpr std::string_view kAccountRequired = "you need an account to play here";
/// By its own setting, or its world's if it is public.
Result<bool> takes_only_accounts(Sql& sql, std::string_view room);

inline constexpr std::string_view kOwnerMaker = "owner";

struct Invitation {
  std::string id;
  /// Whom it is for. May be empty.
  std::string name;
  Digest code_hash;
  int64_t created_at_ms = 0;
  int64_t expires_at_ms = 0;
  /// The id of the creator's key that made it, or kOwnerMaker. Empty if that was not recorded.
  std::string maker{};

  bool operator==(const Invitation&) const = default;
};

struct Sanction {
  PlayerId player{};
  std::string name;
  bool muted = false;
  bool banned = false;
  /// Of the address that a banned player had, from which no newcomer is then admitted. All zero for none.
  Digest address_hash;

  bool operator==(const Sanction&) const = default;
};

/// A site's rooms, and who may enter each.
class Directory {
 public:
  Directory(Sql& sql, Ledger& ledger) : sql_(sql), ledger_(ledger) {}

  /// ErrorCode::Limit if the site has kMaxRooms.
  Result<> add(const RoomEntry& room);
  /// ErrorCode::NotFound if there is none.
  Result<RoomEntry> find(std::string_view room);
  /// The standing rooms, then the made ones and the playtests, each newest first.
  Result<std::vector<RoomEntry>> list(const WorldKey& world, size_t limit, size_t offset);
  /// Of that world, or of the site.
  Result<uint64_t> count(const std::optional<WorldKey>& world = {});
  /// By id.
  Result<std::vector<RoomEntry>> list_public(const WorldKey& world);
  /// A default room's overflow rooms follow it, in all but their names.
  Result<> set_options(std::string_view room, const RoomOptions& options);
  /// With its players and all else that it has.
  Result<> remove(std::string_view room);

  /// Forgets those that had expired by its creation. ErrorCode::Limit if the room has kMaxInvitations.
  Result<> invite(std::string_view room, const Invitation& invitation);
  /// Those that hold at this time, newest first.
  Result<std::vector<Invitation>> invitations(std::string_view room, int64_t now_ms);
  Result<> revoke(std::string_view room, std::string_view invitation);

  /// Replaces the player's earlier one. One that neither mutes nor bans is forgotten.
  Result<> sanction(std::string_view room, const Sanction& sanction);
  Result<std::vector<Sanction>> sanctions(std::string_view room);
  Result<std::vector<std::string>> rooms_that_ban(const Digest& identity);

 private:
  Result<> store_options(std::string_view room, const RoomOptions& options, int64_t created_at_ms);

  Sql& sql_;
  Ledger& ledger_;
};

}  // namespace dw
