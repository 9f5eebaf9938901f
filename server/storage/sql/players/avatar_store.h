#pragma once

#include <map>
#include <optional>
#include <set>

#include "storage/sql/players/identities.h"
#include "storage/sql/room_ids.h"
#include "storage/sql/sql.h"

namespace dw {

/// Past it, the oldest can be uploaded again.
inline constexpr size_t kMaxRemovedAvatars = 4096;

/// What the importer has made of an avatar's file.
struct FittedAvatar {
  /// The importer's.
  Digest version;
  Bytes cooked;
  /// The files that pages draw.
  std::vector<Bytes> parts{};
};

/// The avatars that players have uploaded: one for each player and world. They lie apart from the worlds' assets, which
/// are kept for good, so that deleting one leaves nothing of it.
class AvatarStore {
 public:
  explicit AvatarStore(Sql& sql) : sql_(sql) {}

  /// In place of the player's earlier one. ErrorCode::Limit if all would then take more than `space` bytes.
  Result<> put(const Identity& identity, const WorldKey& world, ByteView file, const FittedAvatar& fitted,
               uint64_t space);
  Result<> erase(const Identity& identity, const WorldKey& world);
  /// The hashes of the files of those who have one for the room's world.
  Result<std::map<Identity, Digest>> worn_in(std::string_view room, std::span<const Identity> identities);

  // Each gives ErrorCode::NotFound for what nobody has.
  Result<Bytes> read_file(const Digest& file);
  /// Without its parts.
  Result<FittedAvatar> read_fitted(const Digest& file);
  Result<Bytes> read_part(const Digest& part);
  Result<bool> has_part(const Digest& part);
  /// After another version of the importer has read it.
  Result<> refit(const Digest& file, const FittedAvatar& fitted);

  /// From everyone who has it, and from their rooms. It cannot be uploaded again.
  Result<> remove(const Digest& file, int64_t now_ms);
  Result<bool> was_removed(const Digest& file);
  Result<std::set<Digest>> removed_since(int64_t time_ms);

 private:
  Result<> put_parts(const Identity& identity, const WorldKey& world, const FittedAvatar& fitted);
  Result<std::vector<std::pair<Identity, WorldKey>>> owners_of(const Digest& file);

  Sql& sql_;
};

}  // namespace dw
