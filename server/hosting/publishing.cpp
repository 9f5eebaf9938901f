#include "hosting/publishing.h"

#include <algorithm>

#include "authoring/drafting.h"
#include "base/secrets.h"
#include "hosting/rooms/rooms.h"

namespace dw {

Result<Playtest> Publishing::publish(uint64_t revision) {
  const std::vector<Playtest> stored = DW_TRY(stores_.playtests.list_playtests());
  const auto earlier = std::ranges::find(stored, revision, [](const Playtest& other) { return other.source.revision; });
  if (earlier != stored.end()) return *earlier;
  if (stored.size() >= kMaxPlaytests)
    return fail(ErrorCode::Limit, "a site holds at most ", kMaxPlaytests, " playtests");

  const Draft draft = DW_TRY(read_saved(stores_, revision));
  const Revision frozen{revision, DW_TRY(library_.compile(DW_TRY(read_document(draft.document))))};
  DW_TRY(library_.retain(stores_.published, frozen.world));
  Playtest playtest{random_hex(kSecretIdBytes), frozen.world->content->title, unix_time_ms(), draft.stamp};
  const Result<> added = stores_.playtests.add_playtest(playtest, frozen.head());
  // Someone else has just published it.
  if (!added && added.error().code == ErrorCode::Conflict) return publish(revision);
  return added.transform([&] { return playtest; });
}

Result<RoomEntry> Publishing::make_room(std::string_view like, const RoomOptions& options) {
  if (like == kDevelopmentRoom) {
    return fail(ErrorCode::Invalid, "the development room's world is not published; publish a playtest of it first");
  }
  const RoomEntry room{random_hex(kSecretIdBytes), DW_TRY(stores_.directory.find(like)).head, options, unix_time_ms()};
  DW_TRY(stores_.directory.add(room));
  return room;
}

}  // namespace dw
