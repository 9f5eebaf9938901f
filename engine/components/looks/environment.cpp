#include "components/looks/environment.h"

#include "components/looks/light.h"
#include "components/lookups.h"
#include "core/color.h"

namespace dw {
namespace {

using namespace types;

/// Under a sky that has no sun of its own to be seen.
constexpr float kVeiledSunIntensity = 1;
/// Of the sun's direction. One that is any lower casts shadows without end.
constexpr float kMinSunHeight = 0.15F;

Type<Panorama> panorama_type() {
  auto image = asset<ImageAsset>().checked([](const Field& field, const std::shared_ptr<const ImageAsset>& read) {
    const TextureVersion& whole = read->texture.versions.front();
    if (read->daylight) return;
    field.reject(concat("a panorama is a PNG, JPEG, WebP or HDR image twice as wide as it is high, and this one is ",
                        whole.width, " × ", whole.height, " px"));
  });
  return record<Panorama>(
             {
                 required(key("image", &Panorama::image, std::move(image), "Image", "All around, in a 2:1 image.")),
                 key("yaw", &Panorama::yaw, yaw(), "Turn", "Degrees. At 0 its middle lies toward -Z."),
                 key("intensity", &Panorama::intensity, number({0, 100}), "Intensity", "Of the sky and its light."),
             })
      .titled("Panorama", "A sky from an image, which also lights the place and shows in reflections.");
}

/// What is not said follows the image, so that the fog and the shadows agree with it.
void follow_panorama(const Field& field, Environment& environment) {
  const auto& [image, turn, intensity] = *environment.panorama;
  const Daylight& daylight = *image->daylight;
  if (!field["sky"]) environment.sky = to_color(to_linear(daylight.zenith) * intensity);
  if (!field["horizon"]) environment.horizon = to_color(to_linear(daylight.horizon) * intensity);
  if (!daylight.sun && !field["sun"]["intensity"]) environment.sun_intensity = kVeiledSunIntensity;
  if (!daylight.sun || field["sun"]["direction"]) return;
  Vec3 sun = yaw_rotation(turn) * Vec3(*daylight.sun);
  sun.SetY(std::max(sun.GetY(), kMinSunHeight));
  environment.sun_direction = sun.Normalized();
}

}  // namespace

Type<Environment> Environment::type() {
  using Self = Environment;
  Type<Vec3> direction = direction_type().with("default", "[0.4, 0.8, 0.3]");
  return record<Self>(
             {
                 key("sky", &Self::sky, color(), "Sky", "The colour overhead."),
                 key("horizon", &Self::horizon, color(), "Horizon", "The colour of the low sky, and of fog."),
                 group<Self>("fog", "Fog", "How distance fades into the horizon.",
                             {
                                 key("near", &Self::fog_near, number({0, kMaxCoordinate}, "m"), "Starts",
                                     "Metres. Less than where it is full."),
                                 key("far", &Self::fog_far, number({1, kMaxCoordinate}, "m"), "Full", "Metres."),
                             }),
                 group<Self>(
                     "ambient", "Ambient light", "Light from all around.",
                     {
                         key("sky", &Self::ambient_sky, color(), "From above", "Its colour."),
                         key("ground", &Self::ambient_ground, color(), "From below", "Its colour."),
                         key("intensity", &Self::ambient_intensity, number({0, 100}), "Intensity", "How strong it is."),
                     }),
                 group<Self>(
                     "sun", "Sun", "The light that casts shadows.",
                     {
                         key("direction", &Self::sun_direction, std::move(direction), "Direction",
                             "Points at the sun."),
                         key("color", &Self::sun_color, color(), "Colour", "Of its light."),
                         key("intensity", &Self::sun_intensity, number({0, 100}), "Intensity", "How strong it is."),
                     }),
                 key("panorama", &Self::panorama, panorama_type()),
                 key("exposure", &Self::exposure, number({0.01, 100}), "Exposure",
                     "Brightens or darkens the whole picture."),
             })
      .titled("Environment", "Sky, fog and daylight.")
      .checked([](const Field& field, Self& read) {
        if (read.panorama) follow_panorama(field, read);
        if (read.fog_near >= read.fog_far) field["fog"].reject("\"near\" must be less than \"far\"");
      });
}

}  // namespace dw
