#include "voice/forwarder.h"

#include "core/nearest.h"
#include "core/overloaded.h"
#include "core/profile.h"
#include "core/sorted.h"
#include "voice/frame.h"

namespace dw {
namespace {

constexpr Millis kRoundMs = 10;
/// A frame that has waited longer would have been in time for the round before, even had it come a little later.
constexpr Millis kLateShiftMs = kRoundMs + 2;
constexpr Millis kQuietRoundMs = 1000;
/// A speaker whose frames are this late has stopped.
constexpr Millis kSpeakingMs = 200;
constexpr size_t kUsualOpusBytes = kVoiceBitrate / 8 * kVoiceFrameSamples / kVoiceSampleRate;
/// Levels are the speakers' own word, so none counts for more than a raised voice.
constexpr float kLoudestDecibels = -15;
/// For each frame, so a loud word counts for about half a second.
constexpr float kLoudnessDecay = 0.96F;
/// A voice that is being heard gives way only to one this many times as loud.
constexpr float kIncumbency = 2;

/// A write costs far more than its bytes, so the listeners of a crowd are served less often, and in shifts.
uint64_t shifts_for(size_t listeners) { return listeners <= 64 ? 1 : listeners <= 192 ? 2 : 4; }

}  // namespace

void Forwarder::set_acoustics(std::shared_ptr<const Acoustics> acoustics) {
  for (auto next = lines_.begin(); next != lines_.end();) {
    auto& [connection, line] = *next++;
    if (!line.attendee) continue;
    const Attendee* same = find_sorted(acoustics->attendees, line.attendee->id);
    if (!same || same->ticket != line.attendee->ticket) {
      close(connection, CloseCode::TryLater, "the ticket no longer holds");
      continue;
    }
    // What was said at a private table must not follow its speaker out.
    if (line.speech && (same->zone != line.attendee->zone || same->channel != line.attendee->channel))
      line.speech->count = 0;
    line.attendee = same;
  }
  acoustics_ = std::move(acoustics);
}

void Forwarder::connect(ConnectionId connection, Millis now) {
  lines_[connection] = {.due_at = now + kTicketTimeoutMs, .shift = std::to_underlying(connection)};
}

void Forwarder::receive(ConnectionId connection, ByteView message, Millis now) {
  const auto found = lines_.find(connection);
  if (found == lines_.end()) return;
  Line& line = found->second;
  const Result<VoiceMessage> read = decode_voice_message(message);
  if (!read) return close(connection, CloseCode::Violation, read.error().message);
  if ((line.attendee != nullptr) == std::holds_alternative<Digest>(*read))
    return close(connection, CloseCode::Violation, "the first message, and only the first, must be a ticket");
  std::visit(Overloaded{[&](const Digest& ticket) { admit(connection, line, ticket, now); },
                        [&](const SpokenFrame& frame) { take(line, frame, now); },
                        [&](VoiceStamp stamp) { line.window.note_acknowledged(stamp, now); }},
             *read);
}

void Forwarder::admit(ConnectionId connection, Line& line, const Digest& ticket, Millis now) {
  const auto found = std::ranges::find(acoustics_->attendees, ticket, &Attendee::ticket);
  if (found == acoustics_->attendees.end()) return close(connection, CloseCode::TryLater, "the ticket does not hold");
  const auto earlier = std::ranges::find(lines_, &*found, [](const auto& entry) { return entry.second.attendee; });
  if (earlier != lines_.end()) {
    // With its allowance, which a new socket must not refill.
    line.speech = std::move(earlier->second.speech);
    close(earlier->first, CloseCode::Replaced, "the ticket has a newer socket");
  }
  line.attendee = &*found;
  line.served = serial_;
  line.due_at = now;
  serve(connection, line, now);
}

void Forwarder::take(Line& line, const SpokenFrame& frame, Millis now) {
  if (!line.attendee->may_speak()) return;
  if (!line.speech) line.speech = std::make_unique<Speech>();
  Speech& speech = *line.speech;
  const size_t cost = kHeardFrameHeadBytes + std::max(frame.opus.size(), kUsualOpusBytes);
  if (!speech.bytes.take(kSpeechByteRate, now, static_cast<double>(cost))) return;

  Frame& kept = speech.frames[speech.count++ % kMaxWaitingFrames];
  kept = {++serial_, frame.sequence, static_cast<uint8_t>(frame.opus.size())};
  std::ranges::copy(frame.opus, kept.opus.begin());
  const float earlier = now - speech.heard_at > kSpeakingMs ? 0 : speech.loudness * kLoudnessDecay;
  speech.loudness = std::max(earlier, std::pow(10.0F, std::min(frame.decibels, kLoudestDecibels) / 20));
  speech.heard_at = now;
  if (wake_at_ > now + kRoundMs) wake_at_ = now;
}

void Forwarder::close(ConnectionId connection, CloseCode code, std::string_view reason) {
  lines_.erase(connection);
  host_.close(connection, code, reason);
}

void Forwarder::advance(Millis now) {
  if (now < wake_at_) return;
  DW_ZONE();
  find_speakers(now);
  const uint64_t shifts = speakers_.empty() ? 1 : shifts_for(lines_.size());
  ++rounds_;
  for (auto next = lines_.begin(); next != lines_.end();) {
    auto& [connection, line] = *next++;
    if (!line.attendee) {
      if (now >= line.due_at) close(connection, CloseCode::TryLater, "no ticket arrived");
    } else if ((line.shift + rounds_) % shifts == 0) {
      serve(connection, line, now);
    }
  }
  wake_at_ = speakers_.empty() ? now + kQuietRoundMs : std::max(wake_at_ + kRoundMs, now + kRoundMs / 2);
  // Lines may go before the next round.
  speakers_.clear();
}

void Forwarder::find_speakers(Millis now) {
  for (const auto& [connection, line] : lines_) {
    if (line.speech && now - line.speech->heard_at <= kSpeakingMs) speakers_.push_back(&line);
  }
  if (speakers_.size() <= kMaxSpeakers) return;
  // A stage is heard over any crowd.
  std::ranges::nth_element(speakers_, speakers_.begin() + kMaxSpeakers, std::greater(), [](const Line* line) {
    return std::pair(line->attendee->reach == VoiceReach::Stage, line->speech->loudness);
  });
  speakers_.resize(kMaxSpeakers);
}

void Forwarder::serve(ConnectionId connection, Line& line, Millis now) {
  const uint64_t served = std::exchange(line.served, serial_);
  const size_t voices = line.window.voices(now);
  if (voices == 0) {
    skipped_ += served != serial_;
    return;
  }

  Nearest<std::pair<const Line*, Hearing>, kMaxHeardVoices> loudest;
  for (const Line* speaker : speakers_) {
    const Hearing hearing = acoustics_->hearing(*speaker->attendee, *line.attendee);
    if (hearing.gain == 0) continue;
    // A stage's voice holds its place through its quiet words.
    const float loudness = speaker->attendee->reach == VoiceReach::Stage ? 1 : speaker->speech->loudness;
    const float favour = std::ranges::contains(line.voices, speaker->attendee->id) ? kIncumbency : 1;
    loudest.offer(-loudness * hearing.gain * favour, {speaker, hearing});
  }

  line.voices = {};
  batch_.clear();
  const auto begin = [&] {
    if (batch_.empty()) begin_voice_batch(batch_, line.window.note_sent(now));
  };
  for (size_t slot = 0; const auto& [speaker, hearing] : loudest.values() | std::views::take(voices)) {
    const Speech& speech = *speaker->speech;
    // Toward the shift that comes just after the loudest voice's frames do.
    if (const Millis waited = now - speech.heard_at; slot == 0 && waited > kLateShiftMs && waited < 2 * kVoiceFrameMs)
      ++line.shift;
    line.voices[slot++] = speaker->attendee->id;
    for (size_t index = speech.count - std::min(speech.count, kMaxWaitingFrames); index < speech.count; ++index) {
      const Frame& frame = speech.frames[index % kMaxWaitingFrames];
      if (frame.serial <= served) continue;
      begin();
      add_to_voice_batch(batch_, {speaker->attendee->id, frame.sequence, hearing, {frame.opus.data(), frame.size}});
    }
  }
  if (now >= line.due_at) begin();
  if (batch_.empty()) return;
  line.due_at = now + kVoiceHeartbeatMs;
  host_.send(connection, batch_);
}

}  // namespace dw
