#include "hosting/publishing.h"

#include <algorithm>

#include "authoring/history.h"
#include "storage/log.h"
#include "storage/secrets.h"

namespace dw {
namespace {

constexpr size_t kIdBytes = 16;

static_assert(kMaxPlaytests + 2 <= kMaxRooms);

}  // namespace

Publishing::Publishing(Stores stores, Library& library, Rooms& rooms, RoomLimits limits)
    : stores_(stores), library_(library), rooms_(rooms), limits_(limits) {
  const Result<std::vector<Playtest>> stored = stores.playtests.list_playtests();
  if (!stored) log_error(concat("cannot list the playtests: ", stored.error().message));
  for (const Playtest& playtest : stored.value_or(std::vector<Playtest>())) declare(playtest);
}

Result<Playtest> Publishing::publish(uint64_t revision) {
  const std::scoped_lock lock(mutex_);
  const std::vector<Playtest> stored = DW_TRY(stores_.playtests.list_playtests());
  const auto earlier = std::ranges::find(stored, revision, [](const Playtest& other) { return other.source.revision; });
  if (earlier != stored.end()) {
    // The attempt that stored it may have ended without knowing so.
    if (!rooms_.find_plan(earlier->id)) declare(*earlier);
    return *earlier;
  }
  if (stored.size() >= kMaxPlaytests)
    return fail(ErrorCode::Limit, "a server holds at most ", kMaxPlaytests, " playtests");

  const Draft draft = DW_TRY(read_saved(stores_, revision));
  const Revision frozen{revision, DW_TRY(library_.compile(DW_TRY(read_document(draft.document))))};
  DW_TRY(library_.retain(stores_.published, frozen.world));
  Playtest playtest{random_hex(kIdBytes), frozen.world->content->title, unix_time_ms(), draft.stamp};
  DW_TRY(stores_.playtests.add_playtest(playtest, frozen.head()));
  declare(playtest);
  return playtest;
}

void Publishing::declare(const Playtest& playtest) {
  rooms_.declare({.id = playtest.id,
                  .archive = &stores_.published,
                  .capacity = limits_.capacity,
                  .alias = concat("playtest-", playtest.source.revision),
                  .unload_after_ms = limits_.unload_after_ms});
}

}  // namespace dw
