#pragma once

#include "authoring/draft_watch.h"
#include "authoring/library.h"
#include "authoring/world_file.h"
#include "base/wall_clock.h"
#include "base/work_queue.h"
#include "storage/stores.h"

namespace dw {

inline constexpr size_t kMaxAuthorBytes = 128;
inline constexpr size_t kMaxNoteBytes = 1000;

/// ErrorCode::NotFound before the first save.
Result<DraftStamp> latest_stamp(Drafts& drafts);

/// ErrorCode::NotFound if the draft has no such revision.
Result<DraftStamp> read_stamp(Drafts& drafts, uint64_t revision);

/// Any revision of the draft. ErrorCode::NotFound if there is none such, or if it is from before documents were kept.
Result<Draft> read_saved(const Stores& stores, uint64_t revision);

inline constexpr size_t kMaxWaitingDraftCommits = 32;

/// A saved draft, compiled. It is ready for a room once it is durable in that room's archive.
struct Revision {
  uint64_t number = 0;
  SharedWorld world;

  RoomHead head() const { return {number, world->document.hash, world->content->hash}; }
};

/// The save that another is made on. A restored backup counts from an earlier revision again, so only the hash tells
/// for certain.
struct DraftBase {
  uint64_t revision = 0;
  std::optional<Digest> hash{};
};

/// Who saved, and why. Either may be empty.
struct Byline {
  std::string author;
  std::string note;
};

/// Makes a document durable in the draft's history. ErrorCode::Unavailable if that has no room for it.
Result<> keep_in_history(Archive& saved, std::string_view document);
Result<> keep_in_history(Archive& saved, const PackedDocument& document);

/// The draft's commit queue. Saves and selections take turns on one thread, where `done` is also called, so each sees
/// the draft exactly as the one before left it.
class Drafting {
 public:
  Drafting(const Stores& stores, Library& library) : stores_(stores), library_(library) {}

  /// ErrorCode::Conflict unless the draft is at `base`. A world that does not compile is not saved.
  /// ErrorCode::Unavailable if the history has no room for its document.
  void save(DraftBase base, Document document, const Done<DraftStamp>& done, Byline byline = {});
  DraftWatch& watch() { return watch_; }

  /// Compiles the draft. ErrorCode::Conflict unless it is exactly this one.
  void examine(uint64_t base_revision, const Digest& base_hash, const Done<Revision>& done);
  /// The same, and retains it for the development room.
  void select(uint64_t base_revision, const Digest& base_hash, const Done<Revision>& done);

  /// Stores a world's models, makes it the draft and retains it as published. Only before anything else is queued.
  Result<Revision> seed(const WorldFile& file);

 private:
  /// All zero before the first save.
  Result<DraftStamp> current_stamp();
  Result<DraftStamp> save_now(DraftBase base, Document document, Byline byline);
  Result<Revision> examine_now(uint64_t base_revision, const Digest& base_hash);
  Result<Revision> select_now(uint64_t base_revision, const Digest& base_hash);

  Stores stores_;
  Library& library_;
  DraftWatch watch_;
  WorkQueue queue_{1, kMaxWaitingDraftCommits};
};

}  // namespace dw
