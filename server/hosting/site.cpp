#include "hosting/site.h"

#include "authoring/drafting.h"

namespace dw {
namespace {

/// Long enough for an ordinary world to be running, or its trouble logged, by the time that its link is printed.
constexpr std::chrono::milliseconds kOpeningPatience{300};

}  // namespace

Site::Site(const Stores& stores, RoomLimits limits, ImporterSettings importer, Membership* membership)
    : stores_(stores),
      membership_(membership),
      library_(stores, std::move(importer)),
      rooms_(stores, library_, limits, membership) {}

Result<> Site::open() {
  DW_TRY(worlds_.open_first());
  room_upkeep_.emplace(stores_, rooms_, membership_);
  if (membership_) cluster_upkeep_.emplace(*membership_, rooms_, worlds_);
  return {};
}

void Site::open_standing_rooms() {
  if (membership_) return;
  for (const std::string_view id : {kDefaultRoom, kDevelopmentRoom}) {
    // One that cannot run says so to whoever asks for it.
    openings_.push_back(std::async(std::launch::async, [this, id] { std::ignore = rooms_.summon(id); }));
  }
  const auto deadline = std::chrono::steady_clock::now() + kOpeningPatience;
  for (const std::future<void>& opening : openings_) opening.wait_until(deadline);
}

Result<> Site::check_ready() {
  DW_TRY(stores_.ledger.check_space());
  if (membership_) {
    std::ignore = DW_TRY(membership_->lease());
  } else {
    std::ignore = DW_TRY(rooms_.summon(kDefaultRoom));
    std::ignore = DW_TRY(rooms_.find(kDefaultRoom));
  }
  for (const HostedRoom* room : rooms_.hosted()) {
    const RoomStatus status = room->status();
    if (!status.is_loaded()) continue;
    if (status.health.latched) {
      return fail(ErrorCode::Unavailable, "a storage failure has closed ", room->label(), " (",
                  status.storage_error.value_or(""), "); restart the server");
    }
    if (status.storage_error) return fail(ErrorCode::Unavailable, "nothing can be stored: ", *status.storage_error);
  }
  return {};
}

}  // namespace dw
