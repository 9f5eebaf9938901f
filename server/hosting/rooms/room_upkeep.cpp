#include "hosting/rooms/room_upkeep.h"

#include "storage/sql/notices.h"
#include "storage/sql/players/progress_store.h"

namespace dw {

RoomUpkeep::RoomUpkeep(const Stores& stores, Rooms& rooms, Membership* membership)
    : stores_(stores), rooms_(rooms), membership_(membership) {
  make_round();
  rounds_.emplace(kNoticePauseMs, [this] { make_round(); });
}

void RoomUpkeep::note(const std::string& room, Need need) {
  const std::scoped_lock lock(mutex_);
  Need& noted = needs_.try_emplace(room, need).first->second;
  noted = std::max(noted, need);
}

void RoomUpkeep::make_round() {
  // Storage has logged why either failed, and the next round makes up for it.
  may_have_missed_notices_ = !take_notices();
  if (now_ms() >= boards_due_at_ && share_boards()) boards_due_at_ = now_ms() + kBoardPauseMs;

  std::unique_lock lock(mutex_);
  std::map<std::string, Need> taken;
  for (auto next = needs_.begin(); next != needs_.end();) {
    const auto room = next++;
    if (in_hand_.insert(room->first).second) taken.insert(needs_.extract(room));
  }
  lock.unlock();
  for (const auto& [room, need] : taken) {
    workers_.submit([=, this] { return tend(room, need); }, Done<bool>([=, this](const Result<bool>& is_done) {
                      if (!is_done || !*is_done) note(room, is_done ? Need::Following : need);
                      const std::scoped_lock again(mutex_);
                      in_hand_.erase(room);
                    }));
  }
}

Result<> RoomUpkeep::take_notices() {
  const std::shared_ptr<const Lease> lease = membership_ ? DW_TRY(membership_->lease()) : nullptr;
  if (may_have_missed_notices_) {
    stores_.sql.may_have_notices = true;
    for (const std::string& room : DW_TRY(Identities(stores_.sql).rooms_with_erasures())) note(room, Need::Everything);
    for (const HostedRoom* room : rooms_.hosted()) {
      if (room->is_loaded()) note(room->id(), Need::Everything);
    }
  }
  const auto server = lease ? std::optional<std::string_view>(lease->id()) : std::nullopt;
  for (const RoomNotice& notice : DW_TRY(Notices(stores_.sql).take(server))) {
    if (notice.player == PlayerId{}) {
      note(notice.room, Need::Everything);
    } else if (HostedRoom* room = rooms_.find_loaded(notice.room)) {
      room->kick(notice.player, notice.reason);
    }
  }
  return {};
}

Result<> RoomUpkeep::share_boards() {
  std::map<WorldKey, std::vector<HostedRoom*>> by_world;
  for (HostedRoom* room : rooms_.hosted()) {
    const SharedWorld world = room->is_public() ? room->status().world : nullptr;
    if (world && world->content->has_scripts) by_world[room->world()].push_back(room);
  }
  for (const auto& [world, rooms] : by_world) {
    const std::shared_ptr<const WorldBoards> boards = DW_TRY(rooms_.boards().read(world));
    for (HostedRoom* room : rooms) room->set_world_boards(boards);
  }
  return {};
}

Result<bool> RoomUpkeep::tend(const std::string& room, Need need) {
  if (need == Need::Following) return rooms_.follow_release(room);
  ProgressStore progress(stores_.sql);
  const bool is_wanted = !DW_TRY(progress.wanted_from(room)).empty();
  // Only a room that runs can let go of a player. A standing one that is broken may be mended by a release.
  if (is_wanted || is_standing(room) || !DW_TRY(Identities(stores_.sql).erased_in(room)).empty()) {
    const Result<std::optional<Server>> elsewhere = rooms_.summon(room);
    if (!elsewhere)
      return elsewhere.error().code == ErrorCode::NotFound ? Result<bool>(true) : std::unexpected(elsewhere.error());
    if (*elsewhere) return true;
    const HostedRoom* hosted = rooms_.find_loaded(room);
    if (is_wanted && (hosted ? hosted->status().health.latched.has_value() : rooms_.is_broken(room)))
      DW_TRY(progress.take_back(room));
  }
  DW_TRY(rooms_.refresh_rules(room));
  return rooms_.follow_release(room);
}

}  // namespace dw
