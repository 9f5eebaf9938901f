#include "components/looks/environment.h"

#include "reflect/types.h"

namespace dw {

Type<Environment> Environment::type() {
  using namespace types;
  using Self = Environment;
  Type<Vec3> direction =
      vector(kCoordinates).with("default", "[0.4, 0.8, 0.3]").checked([](const Field& field, Vec3& way) {
        if (way.IsNearZero()) field.reject("points nowhere");
        way = way.NormalizedOr(Vec3::sAxisY());
      });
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
                 key("exposure", &Self::exposure, number({0.01, 100}), "Exposure",
                     "Brightens or darkens the whole picture."),
             })
      .titled("Environment", "Sky, fog and daylight.")
      .checked([](const Field& field, const Self& read) {
        if (read.fog_near >= read.fog_far) field["fog"].reject("\"near\" must be less than \"far\"");
      });
}

}  // namespace dw
