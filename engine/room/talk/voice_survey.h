#pragma once

#include "room/sessions/moderation.h"
#include "simulation/simulation.h"

namespace dw {

/// A room's whole part in voice: it hands out tickets, and tells its host who hears whom. Until someone turns a
/// microphone on there are no tickets, so a room where nobody talks pays nothing.
class VoiceSurvey {
 public:
  /// `secret` is RoomSettings::voice_secret.
  VoiceSurvey(std::string secret, RoomHost& host, const Simulation& simulation, Connections& connections,
              const Moderation& moderation)
      : secret_(std::move(secret)),
        host_(host),
        simulation_(simulation),
        connections_(connections),
        moderation_(moderation) {}

  /// Of anything but movement and rows, which are looked at anyway while a microphone is on.
  void note_change();
  /// The same, for what must hold before the caller goes on, such as a mute.
  void survey(Millis now);
  void survey_if_due(Millis now);
  std::optional<Millis> next_wake() const { return due_at_; }

 private:
  std::string secret_;
  RoomHost& host_;
  const Simulation& simulation_;
  Connections& connections_;
  const Moderation& moderation_;
  Millis surveyed_at_ = 0;
  std::optional<Millis> due_at_;
  bool had_attendees_ = false;
};

}  // namespace dw
