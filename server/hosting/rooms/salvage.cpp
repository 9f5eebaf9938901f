#include "hosting/rooms/salvage.h"

namespace dw {

Result<std::optional<Commit>> salvage(StoredRoom& stored, const Revision& revision, bool restart) {
  const RoomHead head = revision.head();
  JourneyFate journeys = JourneyFate::Kept;
  if (restart) {
    journeys = JourneyFate::Restarted;
    stored.state = {};
  } else if (SavedState saved = DW_TRY(decode_state(stored.state)); stored.head.document != head.document) {
    // An earlier revision may be as unreadable as the head. Entering finds a traveler free ground.
    journeys = JourneyFate::Rebased;
    // Without the routes that they were phases of, tracks mean nothing. Platforms and doors follow their rows afresh.
    saved.movement.tracks.clear();
    stored.state = encode_state(saved);
  }
  if (std::exchange(stored.head, head) == head && !restart) return std::nullopt;
  return Commit{
      .epoch = stored.epoch++, .head = head, .state = stored.state, .replaces_state = true, .journeys = journeys};
}

}  // namespace dw
