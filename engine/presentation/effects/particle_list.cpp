#include "presentation/effects/particle_list.h"

#include "core/color.h"
#include "core/profile.h"
#include "core/random.h"
#include "presentation/scene/view_encoding.h"

namespace dw {
namespace {

/// Metres. Of a wider area, such as that of rain, only this much around the camera has particles.
constexpr float kWindow = 24;
/// Of the longest life.
constexpr float kShortestLife = 0.6F;
/// The share of its life over which a particle fades out.
constexpr float kFadeOut = 0.4F;
/// Metres. One that is nearer to the camera than its size and this fades, so that none fills the picture.
constexpr float kNearFade = 0.4F;

/// Seconds' worth of its first speed that a particle has covered.
float coasted(const ParticleStyle& style, float age) {
  return style.drag > 0 ? (1 - std::exp(-style.drag * age)) / style.drag : age;
}

/// Around all that it can emit.
AABox reach_of(const ParticleStyle& style, const Pose& pose) {
  const Vec3 half = Vec3(style.area) / 2;
  AABox bounds = AABox(-half, half).Transformed(pose.matrix());
  const float flight = style.speed * coasted(style, style.seconds);
  AABox ends = bounds;
  ends.Translate(pose.rotation * Vec3(style.direction) * flight);
  bounds.Encapsulate(ends);
  ends = bounds;
  ends.Translate(Vec3(0, -style.gravity * JPH::Square(style.seconds) / 2, 0));
  bounds.Encapsulate(ends);
  bounds.ExpandBy(
      Vec3::sReplicate(flight * std::min(style.spread, 1.0F) + style.wander + std::max(style.size, style.end_size)));
  return bounds;
}

/// Evenly within `spread` of the axis.
Vec3 within_cone(Vec3 axis, float spread, Random& dice) {
  const float along = dice.between(JPH::Cos(spread), 1);
  const float turn = dice.between(-kPi, kPi);
  const Vec3 side = axis.GetNormalizedPerpendicular();
  return axis * along +
         (side * JPH::Cos(turn) + axis.Cross(side) * JPH::Sin(turn)) * std::sqrt(std::max(1 - along * along, 0.0F));
}

/// Somewhere in the area. Along a side that is wider than the window, it is at the one of a row of spots that is in
/// the window. Nothing if that lies outside the area.
std::optional<Vec3> birthplace(const ParticleStyle& style, Vec3 eye, Random& dice) {
  Vec3 spot = Vec3::sZero();
  bool is_inside = true;
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const float side = style.area[static_cast<int>(axis)];
    float at = dice.between(-0.5F, 0.5F) * std::min(side, kWindow);
    if (side > kWindow) at += kWindow * std::round((eye[axis] - at) / kWindow);
    is_inside = is_inside && std::abs(at) <= side / 2;
    spot.SetComponent(axis, at);
  }
  return is_inside ? std::optional(spot) : std::nullopt;
}

Vec3 daylight_of(const Environment& environment) {
  const std::optional<Panorama>& sky = environment.panorama;
  const Vec3 ambient = sky ? to_linear(sky->image->daylight->horizon) * sky->intensity
                           : to_linear(environment.ambient_sky) * environment.ambient_intensity / kPi;
  return ambient + to_linear(environment.sun_color) * environment.sun_intensity / (2 * kPi);
}

}  // namespace

ParticleList::ParticleList(const Environment& environment, size_t sprites)
    : environment_(&environment), daylight_(daylight_of(environment)), particles_(sprites) {}

void ParticleList::clear(const CameraView& camera) {
  eye_ = camera.position;
  sources_.clear();
  for (auto& run : particles_) run.clear();
}

void ParticleList::add_emitter(const Culler& culler, const Particles& emitter, const Pose& owner, uint32_t sprite,
                               uint32_t seed, double seconds) {
  offer(culler, {&emitter.style, {owner.to_world(emitter.offset), owner.rotation}, sprite, seed, seconds});
}

void ParticleList::add_burst(const Culler& culler, const Burst& burst, double seconds) {
  if (seconds < burst.style.seconds)
    offer(culler, {&burst.style, {.position = burst.position}, 0, burst.seed, seconds, true});
}

void ParticleList::offer(const Culler& culler, const Source& source) {
  const AABox reach = reach_of(*source.style, source.pose);
  const float distance = std::sqrt(reach.GetSqDistanceTo(eye_));
  if (distance < environment_->fog_far && culler.is_in_view(reach)) sources_.offer(distance, source);
}

void ParticleList::finish() {
  DW_ZONE();
  // The nearest are served first, and drawn last.
  const std::span<const Source> sources = sources_.values();
  std::array<uint32_t, kMaxFrameEmitters> shares{};
  auto left = static_cast<uint32_t>(kMaxFrameParticles);
  for (size_t index = 0; index < sources.size(); ++index)
    left -= shares[index] = std::min(sources[index].most_alive(), left);
  for (size_t index = sources.size(); index-- > 0;) emit(sources[index], shares[index]);
}

void ParticleList::emit(const Source& source, uint32_t most) {
  const ParticleStyle& style = *source.style;
  const Vec3 lit = daylight_ * std::max(1 - style.glow, 0.0F) + Vec3::sReplicate(style.glow);
  const Vec3 first_color = to_linear(style.color) * lit;
  const Vec3 last_color = to_linear(style.end_color) * lit;
  // What glows enough hides little of what is behind it.
  const float cover = std::clamp(2 - style.glow, 0.25F, 1.0F);
  const Vec3 local_eye = source.pose.to_local(eye_);
  const auto newest = source.is_burst ? 0 : static_cast<int64_t>(std::floor(source.seconds * style.rate));

  for (uint32_t back = most; back-- > 0;) {
    const int64_t number = newest - back;
    Random dice(Random(source.seed).next() + static_cast<uint64_t>(number) * 0x2545F4914F6CDD1D);
    const double born = source.is_burst ? 0 : (static_cast<double>(number) + dice.between(0, 1)) / style.rate;
    const auto age = static_cast<float>(source.seconds - born);
    const float progress = age / (style.seconds * dice.between(kShortestLife, 1));
    const std::optional<Vec3> start = birthplace(style, local_eye, dice);
    if (progress < 0 || progress >= 1 || !start) continue;

    const Vec3 way = source.pose.rotation * within_cone(Vec3(style.direction), style.spread, dice);
    const Vec3 launch = way * style.speed * dice.between(source.is_burst ? 0.4F : 0.8F, 1);
    const Vec3 fall(0, -style.gravity * age, 0);
    const float phase = dice.between(0, 2 * kPi);
    const float pace = dice.between(0.6F, 1.4F) * 5 * progress;
    const Vec3 stray = Vec3(JPH::Sin(phase + pace), JPH::Sin(2 * phase + pace) / 2, JPH::Cos(3 * phase + pace));
    const Vec3 position = source.pose.to_world(*start) + launch * coasted(style, age) + fall * (age / 2) +
                          stray * (style.wander * std::min(3 * progress, 1.0F));
    const float size = std::lerp(style.size, style.end_size, progress) * dice.between(0.75F, 1.25F);

    const float distance = (position - eye_).Length();
    const auto ramp = [](float value, float over) { return over > 0 ? std::clamp(value / over, 0.0F, 1.0F) : 1; };
    const float alpha = style.opacity * ramp(progress, style.fade_in) * ramp(1 - progress, kFadeOut) *
                        ramp(distance - kNearFade, size + kNearFade) *
                        ramp(environment_->fog_far - distance, environment_->fog_far - environment_->fog_near);
    const Vec3 velocity = launch * std::exp(-style.drag * age) + fall;
    particles_[source.sprite].emplace_back(to_view(position), size, to_view(velocity * style.trail),
                                           phase + (phase - kPi) * age / 4,
                                           to_view((first_color + (last_color - first_color) * progress) * alpha),
                                           alpha * cover, style.raggedness, phase, progress, 0.0F);
  }
}

}  // namespace dw
