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
    return fail(ErrorCode::Limit, "a world has at most ", kMaxPlaytests, " playtests");

  const Draft draft = DW_TRY(read_saved(stores_, revision));
  const Revision frozen{revision, DW_TRY(library_.compile(DW_TRY(read_document(draft.document))))};
  DW_TRY(library_.retain(stores_.published, frozen.world));
  Playtest playtest{random_hex(kSecretIdBytes), frozen.world->content->title, unique_time_ms(), draft.stamp};
  const Result<> added = stores_.playtests.add_playtest(playtest, frozen.head());
  // Someone else has just published it.
  if (!added && added.error().code == ErrorCode::Conflict) return publish(revision);
  return added.transform([&] { return playtest; });
}

Result<RoomEntry> Publishing::make_room(std::string_view like, const RoomOptions& options) {
  if (is_development_room(like)) {
    return fail(ErrorCode::Invalid, "the development room's world is not published; publish a playtest of it first");
  }
  const RoomEntry model = DW_TRY(stores_.directory.find(like));
  if (model.belonging.world != stores_.world) return unknown_room(like);
  const RoomEntry room{
      .id = random_hex(kSecretIdBytes),
      .head = model.is_public() ? DW_TRY(ReleaseStore(stores_.sql, stores_.world).due_in()).head : model.head,
      .options = options,
      .created_at_ms = unique_time_ms(),
      .belonging = model.belonging};
  DW_TRY(stores_.directory.add(room));
  return room;
}

}  // namespace dw
