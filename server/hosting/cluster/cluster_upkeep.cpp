#include "hosting/cluster/cluster_upkeep.h"

#include "authoring/drafting.h"

namespace dw {
namespace {

constexpr Millis kRoundPauseMs = 250;
constexpr size_t kMaxOrphansInARound = 256;

}  // namespace

ClusterUpkeep::ClusterUpkeep(Membership& membership, Rooms& rooms, Worlds& worlds)
    : membership_(membership),
      rooms_(rooms),
      worlds_(worlds),
      // The database has logged why a round failed, and the next makes up for it.
      rounds_(kRoundPauseMs, [this] { std::ignore = make_round(); }) {}

Result<> ClusterUpkeep::make_round() {
  uint64_t travelers = 0;
  for (const HostedRoom* room : rooms_.hosted()) travelers += room->is_loaded() ? room->status().health.travelers : 0;
  membership_.report_travelers(travelers);

  const std::shared_ptr<const Lease> lease = DW_TRY(membership_.lease());
  DW_TRY(membership_.dismiss_the_dead());
  Leases& leases = membership_.leases();
  for (const std::string& room : DW_TRY(leases.orphans(kMaxOrphansInARound))) std::ignore = DW_TRY(leases.place(room));
  DW_TRY(tend_own_rooms(*lease));
  for (HostedWorld* world : worlds_.opened()) {
    DraftWatch& watch = world->drafting().watch();
    if (watch.is_watched()) watch.announce(DW_TRY(latest_stamp(world->stores().drafts)));
  }
  return {};
}

Result<> ClusterUpkeep::tend_own_rooms(const Lease& lease) {
  if (std::exchange(held_in_, lease.id()) != lease.id()) held_.clear();
  const std::vector<std::string> held = DW_TRY(membership_.leases().rooms_of(lease.id()));
  for (const std::string& room : held) {
    if (held_.contains(room)) {
      DW_TRY(rooms_.release_if_unloaded(room, lease));
    } else {
      // One that cannot run says so to whoever asks for it.
      std::ignore = rooms_.summon(room);
    }
  }
  held_ = {held.begin(), held.end()};
  return {};
}

}  // namespace dw
