#include "voice/acoustics.h"

namespace dw {
namespace {

/// Within this share of the range, a voice is at its fullest. Beyond, it halves each time that the distance doubles.
constexpr float kFullShare = 0.125F;

float fade(float share_of_range) {
  if (share_of_range >= 1) return 0;
  return kFullShare / std::max(share_of_range, kFullShare) * (1 - JPH::Square(JPH::Square(share_of_range)));
}

bool is_tuned_to(const Attendee& listener, uint32_t channel) {
  return channel == 0 || channel == listener.channel || std::ranges::contains(listener.other_channels, channel);
}

}  // namespace

Hearing Acoustics::hearing(const Attendee& speaker, const Attendee& listener) const {
  if (!speaker.may_speak() || speaker.id == listener.id || !is_tuned_to(listener, speaker.channel) ||
      std::ranges::binary_search(listener.blocked, speaker.id))
    return {};
  if (speaker.reach == VoiceReach::Everywhere) return {.gain = 1};
  if (speaker.place != listener.place || (speaker.reach != VoiceReach::Stage && speaker.zone != listener.zone))
    return {};
  const Vec3 offset = Vec3(speaker.head) - Vec3(listener.head);
  const float distance = offset.Length();
  return {speaker.reach == VoiceReach::Near ? fade(distance / range) : 1, to_float3(offset / std::max(distance, 1.0F))};
}

}  // namespace dw
