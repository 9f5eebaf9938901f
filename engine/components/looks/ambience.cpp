#include "components/looks/ambience.h"

#include "components/lookups.h"

namespace dw {

using namespace types;

Type<PointLight> PointLight::type() {
  return record<PointLight>({
                                key("color", &PointLight::color, types::color(), "Colour", "Of the light."),
                                key("intensity", &PointLight::intensity, number({0, 100'000}), "Intensity", "Candela."),
                                key("range", &PointLight::range, number({0.01, 1000}, "m"), "Range",
                                    "Metres. Nothing beyond it is lit."),
                                key("offset", &PointLight::offset, point(), "Offset", "In its owner's frame."),
                            })
      .named("light")
      .titled("Light", "A point light.");
}

Type<Animation> Animation::type() {
  return record<Animation>(
             {
                 key("clip", &Animation::clip, types::clip(), "Clip",
                     "A clip of the object's model, by name or index."),
                 key("speed", &Animation::speed, number({0, 100}), "Clip speed", "1 plays it as it was made."),
                 key("spin", &Animation::spin, angles(kDegrees), "Spin", "Degrees a second about its own axes."),
                 key("bob", &Animation::bob, vector({-100, 100}, "m"), "Bob",
                     "Metres that it drifts each way, along its own axes."),
                 key("sway", &Animation::sway, angles({-360, 360}), "Sway", "Degrees that it rocks each way."),
                 key("period", &Animation::period_seconds, number({0.05, 3600}, "s"), "Period",
                     "Seconds for one bob or sway."),
             })
      .named("animation")
      .titled("Animation", "A loop that is only drawn: collision stays at rest.");
}

void Animation::fit(const ObjectFrame& frame) {
  spin = frame.turns(spin);
  bob = frame.inherited.Multiply3x3(bob);
  sway = frame.turns(sway);
}

Type<Sound> Sound::type() {
  static constexpr std::string_view kKinds[] = {"water", "fire", "wind", "insects", "hum"};
  return record<Sound>(
             {
                 required(key("kind", &Sound::kind, choice<Kind>("sound", kKinds), "Kind", "What it sounds like.")),
                 key("volume", &Sound::volume, number({0, 1}), "Volume", "When close by."),
                 key("range", &Sound::range, number({0.1, 1000}, "m"), "Range", "Metres. It is silent beyond this."),
             })
      .named("sound")
      .titled("Sound", "A synthesized loop.");
}

}  // namespace dw
