#pragma once

#include "authoring/previews.h"
#include "hosting/publishing.h"

namespace dw {

/// Runs the world that seeded the site, and never changes.
inline constexpr std::string_view kDefaultRoom = "default";
/// Takes live revisions.
inline constexpr std::string_view kDevelopmentRoom = "development";

/// What the development room would make of a revision, as things stand.
struct Verdict {
  /// The rule that it breaks, if it is incompatible.
  std::optional<std::string> refusal;
  /// Null while the room is not running.
  std::shared_ptr<const ContentDiff> changes;
};

/// Everything that a server runs, apart from its port: the draft, the compiled worlds and the rooms.
class Site {
 public:
  /// Resumes the rooms that the ledger has.
  Site(Stores stores, RoomLimits limits, ImporterSettings importer = {});

  /// The document that the site was seeded with; nothing while it is empty.
  Result<std::optional<Digest>> seed_hash() const;
  /// Makes this world the draft and the default room.
  Result<> seed(const WorldFile& file);

  /// Applies exactly this saved draft to the development room, which the first apply starts.
  /// `done` gets the operation as it began; the room's status follows it from there.
  void apply(uint64_t base_revision, const Digest& base_hash, ApplyPolicy policy, Done<Operation> done);
  /// Judges exactly this saved draft, and stores nothing. No player hears of it.
  void check(uint64_t base_revision, const Digest& base_hash, Done<Verdict> done);
  /// Applies the current draft and waits, unless the development room has been started before.
  Result<> start_development();

  const Stores& stores() const { return stores_; }
  Library& library() { return library_; }
  Rooms& rooms() { return rooms_; }
  Publishing& publishing() { return publishing_; }
  Previews& previews() { return previews_; }
  Drafting& drafting() { return drafting_; }

 private:
  // Each uses those above it.
  Stores stores_;
  Library library_;
  Rooms rooms_;
  Publishing publishing_;
  Previews previews_;
  Drafting drafting_;
};

}  // namespace dw
