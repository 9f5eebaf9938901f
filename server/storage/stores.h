#pragma once

#include <string>

#include "core/error.h"
#include "room/records.h"

namespace dw {

// Everything that a server keeps. Any thread may call any method, and each may block, so never a room's thread.
// A write that succeeds is durable.

/// A world's key: its id, or for the site's first, nothing. So what was stored before there were worlds is the first's.
using WorldKey = std::string;

/// Fixed when a room is made.
struct Belonging {
  WorldKey world{};
  /// It runs the world's release, and its players' progress is the world's.
  bool is_public = false;
  bool operator==(const Belonging&) const = default;
};

/// Rooms and their players.
class Ledger {
 public:
  virtual ~Ledger() = default;

  /// ErrorCode::Conflict if the room exists.
  virtual Result<> create_room(std::string_view room, const RoomHead& head, const Belonging& belonging = {}) = 0;
  virtual Result<std::optional<RoomHead>> find_head(std::string_view room) = 0;
  /// Raises the room's epoch, which fences whoever held it before. ErrorCode::NotFound if there is no such room.
  virtual Result<StoredRoom> claim_room(std::string_view room) = 0;
  // Each takes up to kMaxRecalledTokens, and gives those that the room knows, in no order.
  virtual Result<std::vector<PlayerRecord>> find_players(std::string_view room, std::span<const Digest> identities) = 0;
  virtual Result<std::vector<Recalled>> recall(std::string_view room, std::span<const Digest> token_hashes) = 0;
  /// Makes the room the holder of those whose progress no other room holds, and gives theirs. The other rooms are
  /// asked to let go of the rest.
  virtual Result<std::vector<PlayerProgress>> claim_progress(std::string_view room,
                                                             std::span<const PlayerId> players) = 0;
  virtual Result<std::optional<PlayerRecord>> find_player(std::string_view room, PlayerId player) = 0;
  /// Those who were given their tokens last, newest first.
  virtual Result<std::vector<PlayerRecord>> newest_players(std::string_view room, size_t limit) = 0;
  /// Every room's head, and every revision that a stored journey is on. Sorted, and each once.
  virtual Result<std::vector<Digest>> documents_in_use() = 0;
  /// Fails if its disk is known to be full.
  virtual Result<> check_space() = 0;
  /// After ErrorCode::Ambiguous it may have been written; after any other error it was not.
  virtual Result<> commit(std::string_view room, const Commit& commit) = 0;
};

/// Above every revision, and still a number that any database holds.
inline constexpr uint64_t kMaxRevision = INT64_MAX;

struct DraftStamp {
  /// Counts saves, from 1.
  uint64_t revision = 0;
  Digest hash;
  /// Since 1970, UTC.
  int64_t saved_at_ms = 0;
  /// Either may be empty.
  std::string author;
  std::string note;

  bool operator==(const DraftStamp&) const = default;
};

struct Draft {
  DraftStamp stamp;
  std::string document;
};

/// The latest saved document, and the stamp of every save.
class Drafts {
 public:
  virtual ~Drafts() = default;

  /// ErrorCode::NotFound before the first save.
  virtual Result<Draft> latest() = 0;
  /// ErrorCode::Conflict unless its revision is the next one.
  virtual Result<> save(const Draft& draft) = 0;
  /// Of the revisions below `before`, newest first.
  virtual Result<std::vector<DraftStamp>> history(size_t limit, uint64_t before = kMaxRevision) = 0;
};

/// A saved revision that was given a room of its own.
struct Playtest {
  /// Its room's id. Whoever knows it may play.
  std::string id;
  std::string title;
  /// Since 1970, UTC.
  int64_t published_at_ms = 0;
  DraftStamp source;

  bool operator==(const Playtest&) const = default;
};

class Playtests {
 public:
  virtual ~Playtests() = default;

  /// Creates its room too, or does nothing. ErrorCode::Conflict if that revision has a playtest.
  virtual Result<> add_playtest(const Playtest& playtest, const RoomHead& head) = 0;
  /// Newest first.
  virtual Result<std::vector<Playtest>> list_playtests() = 0;
};

struct ArchiveUsage {
  uint64_t count = 0;
  uint64_t bytes = 0;
};

struct ArchiveLimits {
  /// By default, more than any number of bytes could hold.
  uint64_t max_snapshots = UINT32_MAX;
  /// As stored, so mostly compressed.
  uint64_t max_bytes = uint64_t{4} << 30;

  /// ErrorCode::Limit unless one more document of this size fits.
  Result<> check_room(ArchiveUsage used, uint64_t bytes) const;
};

/// A document as an archive keeps it.
struct PackedDocument {
  Digest hash;
  /// Gzip, which has been seen to unpack to that hash.
  Bytes bytes;

  /// ErrorCode::Limit if no store would give it back.
  static Result<PackedDocument> of(std::string_view document);
};

/// Documents, by the SHA-256 of their text. Nothing is ever evicted.
class Archive {
 public:
  virtual ~Archive() = default;

  /// ErrorCode::Limit when full, unless it holds this document already. A damaged copy is replaced.
  virtual Result<> put(std::string_view document) = 0;
  /// The same, with fewer waits for the disk than one by one. After an error, some may have been kept.
  virtual Result<> put_packed(std::span<const PackedDocument> documents) = 0;
  // Both are verified against the hash.
  virtual Result<std::string> read(const Digest& hash) = 0;
  virtual Result<PackedDocument> read_packed(const Digest& hash) = 0;
  virtual Result<bool> contains(const Digest& hash) = 0;
  virtual Result<std::vector<Digest>> list() = 0;
  virtual Result<ArchiveUsage> usage() = 0;
  virtual ArchiveUsage capacity() = 0;
  /// As stored; zero for a document that it does not hold.
  virtual Result<uint64_t> bytes_of(const Digest& hash) = 0;
  /// Only for a document that nothing refers to.
  virtual Result<> remove(const Digest& hash) = 0;
};

/// Assets' own bytes, by their SHA-256.
class AssetStore {
 public:
  virtual ~AssetStore() = default;

  /// A damaged copy is replaced.
  virtual Result<> put(ByteView bytes) = 0;
  /// Verified against the hash.
  virtual Result<Bytes> read(const Digest& hash) = 0;
  virtual Result<std::vector<Digest>> list() = 0;
};

/// ErrorCode::Limit if no store would give it back.
Result<> check_document_size(std::string_view document);
Result<> check_asset_size(ByteView file);
std::unexpected<Error> unknown_document(const Digest& hash);
std::unexpected<Error> unknown_asset(const Digest& hash);
std::unexpected<Error> unknown_room(std::string_view room);

/// What can be made again, kept to save the work. An entry may be lost, but never comes back damaged.
class DerivedStore {
 public:
  virtual ~DerivedStore() = default;

  /// Replaces what any other `version` made from this source. It need not be durable.
  virtual Result<> put(const Digest& source, const Digest& version, ByteView bytes) = 0;
  virtual std::optional<Bytes> find(const Digest& source, const Digest& version) = 0;
};

/// Leads from the hash of a place or an asset to an archived document that has it.
class PartIndex {
 public:
  virtual ~PartIndex() = default;

  virtual Result<> record(const Digest& document, std::span<const Digest> parts) = 0;
  /// The document that was last recorded with this part.
  virtual Result<std::optional<Digest>> find_document(const Digest& part) = 0;
};

class CreatorKeys;
class Directory;
class FileHistory;
class AssetFiles;
class PreviewStore;
class Sql;
class Storage;

/// The site's, or one world's: see Storage.
struct Stores {
  Storage& storage;
  Sql& sql;
  WorldKey world;
  Ledger& ledger;
  Drafts& drafts;
  PartIndex& parts;
  AssetStore& assets;
  /// Releases and playtests.
  Archive& published;
  /// The history of the development room.
  Archive& development;
  /// The document of every save, and those that `file_history` names.
  Archive& saved;
  Playtests& playtests;
  /// What the importer made of each asset.
  DerivedStore& cooked;
  Directory& directory;
  CreatorKeys& keys;
  PreviewStore& previews;
  FileHistory& file_history;
  AssetFiles& asset_files;
};

}  // namespace dw
