#pragma once

#include "hosting/publishing.h"
#include "hosting/releases/releasing.h"

namespace dw {

/// What the development room would make of a revision, as things stand.
struct Verdict {
  /// The rule that it breaks, if it is incompatible.
  std::optional<std::string> refusal;
  /// Null while the room is not running.
  std::shared_ptr<const ContentDiff> changes;
};

/// Adds what to do about it, if that is the cause.
Error explain_full_archive(Error error);

/// What one world's creators work on: its draft, its development room, its playtests and its releases.
class HostedWorld {
 public:
  /// `stores` are that world's.
  HostedWorld(std::string id, const Stores& stores, Library& library, Rooms& rooms)
      : id_(std::move(id)), stores_(stores), library_(library), rooms_(rooms) {}

  /// Applies exactly this saved draft to the development room, which the first apply starts.
  /// `done` gets the operation as it began; the room's status follows it from there.
  void apply(uint64_t base_revision, const Digest& base_hash, ApplyPolicy policy, Done<Operation> done);
  /// The same of any revision, once it has been retained.
  void offer(const Revision& revision, ApplyPolicy policy, const Done<Operation>& done);
  /// Judges exactly this saved draft, and stores nothing. No player hears of it.
  void check(uint64_t base_revision, const Digest& base_hash, Done<Verdict> done);
  /// Applies the current draft and waits, unless the development room has been started before.
  Result<> start_development();

  const std::string& id() const { return id_; }
  const WorldKey& key() const { return stores_.world; }
  const std::string& development_room() const { return development_room_; }
  const Stores& stores() const { return stores_; }
  Publishing& publishing() { return publishing_; }
  Releasing& releasing() { return releasing_; }
  Drafting& drafting() { return drafting_; }

 private:
  std::string id_;
  Stores stores_;
  Library& library_;
  Rooms& rooms_;
  std::string development_room_ = development_room_of(stores_.world);
  /// Two first applies must not both found the room.
  std::mutex offering_mutex_;
  Publishing publishing_{stores_, library_};
  Releasing releasing_{stores_, library_, rooms_};
  Drafting drafting_{stores_, library_};
};

}  // namespace dw
