#include "room/talk/voice_survey.h"

#include "core/profile.h"
#include "room/limits.h"
#include "voice/surveyor.h"

namespace dw {

void VoiceSurvey::note_change() {
  if (!secret_.empty()) due_at_ = earliest({due_at_, surveyed_at_ + kMinVoiceSurveyMs});
}

void VoiceSurvey::survey_if_due(Millis now) {
  if (due_at_ && now >= *due_at_) survey(now);
}

void VoiceSurvey::survey(Millis now) {
  if (secret_.empty()) return;
  DW_ZONE();
  const Content& content = *simulation_.content();
  const bool is_on = content.has_voice && moderation_.allows_voice();
  bool is_in_use = false;
  connections_.for_each([&](const Connection& each) { is_in_use |= is_on && each.slot && each.has_microphone; });

  Surveyor surveyor(simulation_);
  Acoustics acoustics{.range = content.voice_range};
  std::vector<Connection*> to_tell;
  size_t issued = 0;
  connections_.for_each([&](Connection& connection) {
    if (!connection.slot) return;
    VoiceStanding standing{.reach = is_on ? VoiceReach::Near : VoiceReach::Off};
    if (is_on && connection.voice) standing.ticket = connection.voice->ticket;
    if (is_in_use && !standing.ticket && (connection.has_microphone || issued++ < kMaxTicketsPerSurvey))
      standing.ticket = sha256(concat(secret_, ' ', std::to_underlying(connection.id)));
    const bool is_muted = is_on && moderation_.is_muted(connection.player);
    if (standing.ticket) {
      Attendee& attendee =
          acoustics.attendees.emplace_back(surveyor.describe(*simulation_.find_player(connection.player)));
      attendee.ticket = *standing.ticket;
      attendee.has_microphone = connection.has_microphone && !is_muted;
      attendee.blocked.assign_range(moderation_.blocks().parted_from(connection.player));
      // Only a speaker is told of each zone that they cross.
      if (connection.has_microphone) standing = {attendee.reach, attendee.channel != 0, standing.ticket};
    }
    if (is_muted) standing.reach = VoiceReach::Muted;
    if (std::exchange(connection.voice, standing) != standing) to_tell.push_back(&connection);
  });

  surveyed_at_ = now;
  due_at_ = is_in_use ? std::optional(now + kVoiceSurveyMs) : std::nullopt;
  std::ranges::sort(acoustics.attendees, {}, &Attendee::id);
  if (std::exchange(had_attendees_, !acoustics.attendees.empty()) || had_attendees_)
    host_.set_acoustics(std::make_shared<const Acoustics>(std::move(acoustics)));
  // Afterwards, so that a ticket holds by the time that it is shown.
  for (Connection* connection : to_tell) connections_.send_soon(*connection, encode_message(*connection->voice));
}

}  // namespace dw
