#include "presentation/audio/soundscape.h"

namespace dw {

void Soundscape::clear(const CameraView& camera, const Music& of_place) {
  music_ = &of_place;
  music_cubic_metres_ = FLT_MAX;
  listener_ = {to_float3(camera.position), to_float3(Vec3::sAxisY().Cross(camera.right))};
  loops_.clear();
  footsteps_.clear();
  effects_.clear();
}

void Soundscape::add_music(const Music& music, float cubic_metres) {
  if (cubic_metres >= music_cubic_metres_) return;
  music_ = &music;
  music_cubic_metres_ = cubic_metres;
}

void Soundscape::add_loop(BodyKey id, const Sound& sound, Vec3 position) {
  const float distance = (position - Vec3(listener_.position)).Length();
  if (distance < sound.range && sound.volume > 0) loops_.offer(distance, {id, &sound, to_float3(position)});
}

void Soundscape::add_effect(std::string_view sound, Vec3 position) {
  effects_.offer((position - Vec3(listener_.position)).Length(), {sound, to_float3(position)});
}

void Soundscape::add_footfall(Footfall footfall, Vec3 position, float speed, bool is_own) {
  const float distance = is_own ? 0 : (position - Vec3(listener_.position)).Length();
  if (footfall == Footfall::None || distance > kFootstepRange) return;
  footsteps_.offer(distance, {to_float3(position), speed, is_own, footfall == Footfall::Landing});
}

}  // namespace dw
