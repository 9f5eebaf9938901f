#include "voice/listener_window.h"

namespace dw {
namespace {

uint16_t wrapped(Millis time) { return static_cast<uint16_t>(static_cast<int64_t>(time)); }

}  // namespace

size_t ListenerWindow::voices(Millis now) {
  const bool was_behind = std::exchange(is_behind_, owed_since_ && now - *owed_since_ > round_trip_ + kPatienceMs);
  if (is_behind_ && !was_behind) voices_ = std::max<size_t>(voices_ / 2, 1);
  if (is_behind_ || now >= regain_at_) {
    if (!is_behind_) voices_ = std::min(voices_ + 1, kMaxHeardVoices);
    regain_at_ = now + kRegainMs;
  }
  return is_behind_ ? 0 : voices_;
}

VoiceStamp ListenerWindow::note_sent(Millis now) {
  sent_at_ = now;
  if (!owed_since_) owed_since_ = now;
  return VoiceStamp{wrapped(now)};
}

void ListenerWindow::note_acknowledged(VoiceStamp stamp, Millis now) {
  const auto before_last = static_cast<uint16_t>(wrapped(sent_at_) - std::to_underlying(stamp));
  round_trip_ = std::min(round_trip_, now - sent_at_ + before_last);
  owed_since_ = before_last == 0 ? std::nullopt : std::optional(sent_at_ - before_last);
}

}  // namespace dw
