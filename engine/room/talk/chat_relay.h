#pragma once

#include <deque>

#include "room/sessions/journeys.h"
#include "room/sessions/moderation.h"

namespace dw {

/// Passes chat and whispers on to those who may read them, and remembers the latest, in memory, for reports.
class ChatRelay {
 public:
  ChatRelay(Connections& connections, const Journeys& journeys, const Moderation& moderation)
      : connections_(connections), journeys_(journeys), moderation_(moderation) {}

  void relay(Connection& from, const Chat& chat, Millis now);
  /// As Room::recent_chat().
  std::vector<SaidLine> excerpt(PlayerId reporter, PlayerId accused) const;
  void forget(const std::set<PlayerId>& players);

 private:
  Connections& connections_;
  const Journeys& journeys_;
  const Moderation& moderation_;
  Allowance allowance_;
  std::deque<SaidLine> said_;
};

}  // namespace dw
