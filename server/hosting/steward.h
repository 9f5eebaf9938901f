#pragma once

#include "authoring/draft_watch.h"
#include "hosting/rooms.h"

namespace dw {

/// What a server does unasked when it shares its database: it finds new holders for the rooms of a server that has
/// gone, opens those that come to it, lets go of those that it has unloaded, and hears of saves made elsewhere.
class Steward {
 public:
  Steward(Membership& membership, Rooms& rooms, Drafts& drafts, DraftWatch& watch);

 private:
  Result<> make_round();
  Result<> tend_own_rooms(const Term& term);

  Membership& membership_;
  Rooms& rooms_;
  Drafts& drafts_;
  DraftWatch& watch_;
  /// At the last round, and in which term.
  std::set<std::string> held_;
  std::string held_in_;
  Routine rounds_;
};

}  // namespace dw
