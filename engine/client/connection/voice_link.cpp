#include "client/connection/voice_link.h"

#include "voice/forwarder.h"

namespace dw {
namespace {

constexpr Millis kSilenceTimeoutMs = 3 * kVoiceHeartbeatMs;

}  // namespace

void VoiceLink::set_ticket(std::string_view room, const std::optional<Digest>& ticket) {
  if (std::exchange(ticket_, ticket) == ticket) return;
  if (std::exchange(state_, State::Closed) != State::Closed) host_.close_socket();
  path_ = concat("/room/", room, "/voice");
  backoff_.reset();
  due_at_ = 0;
}

void VoiceLink::advance(Millis now) {
  if (state_ == State::Connected && unacknowledged_ && now >= acknowledge_at_) {
    acknowledge_at_ = now + kVoiceAckMs;
    host_.send(encode_voice_message(*std::exchange(unacknowledged_, std::nullopt)));
  }
  if (!ticket_ || now < due_at_) return;
  if (state_ != State::Closed) return hang_up(now);
  state_ = State::Opening;
  due_at_ = now + kSilenceTimeoutMs;
  host_.open_socket(path_);
}

void VoiceLink::socket_opened(Millis now) {
  due_at_ = now + kSilenceTimeoutMs;
  host_.send(encode_voice_message(*ticket_));
}

void VoiceLink::socket_message(ByteView message, Millis now) {
  const Result<VoiceBatch> batch = decode_voice_batch(message);
  if (!batch) return hang_up(now);
  state_ = State::Connected;
  backoff_.reset();
  due_at_ = now + kSilenceTimeoutMs;
  unacknowledged_ = batch->stamp;
  for (const HeardFrame& frame : batch->frames) host_.hear(lane_for(frame.speaker), frame);
  advance(now);
}

void VoiceLink::socket_closed(Millis now) {
  state_ = State::Closed;
  due_at_ = now + backoff_.next(random_);
}

void VoiceLink::hang_up(Millis now) {
  host_.close_socket();
  socket_closed(now);
}

void VoiceLink::speak(float decibels, ByteView opus) {
  const SpokenFrame frame{sequence_++, decibels, opus};
  if (is_connected() && !opus.empty() && opus.size() <= kMaxOpusBytes) host_.send(encode_voice_message(frame));
}

size_t VoiceLink::lane_for(PlayerId speaker) {
  auto lane = std::ranges::find(lanes_, speaker, &Lane::speaker);
  if (lane == lanes_.end()) lane = std::ranges::min_element(lanes_, {}, &Lane::used);
  *lane = {speaker, ++frames_heard_};
  return lane - lanes_.begin();
}

}  // namespace dw
