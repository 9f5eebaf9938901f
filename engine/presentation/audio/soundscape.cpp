#include "presentation/audio/soundscape.h"

namespace dw {

void Soundscape::clear(const CameraView& camera) {
  listener_ = {to_float3(camera.position), to_float3(Vec3::sAxisY().Cross(camera.right))};
  loops_.clear();
  footsteps_.clear();
}

void Soundscape::add_loop(BodyKey id, const Sound& sound, Vec3 position) {
  const float distance = (position - Vec3(listener_.position)).Length();
  if (distance < sound.range && sound.volume > 0) loops_.offer(distance, {id, sound, to_float3(position)});
}

void Soundscape::add_footfall(Footfall footfall, Vec3 position, float speed, bool is_own) {
  const float distance = is_own ? 0 : (position - Vec3(listener_.position)).Length();
  if (footfall == Footfall::None || distance > kFootstepRange) return;
  footsteps_.offer(distance, {to_float3(position), speed, is_own, footfall == Footfall::Landing});
}

}  // namespace dw
