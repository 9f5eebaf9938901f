#include "components/looks/light.h"

#include "reflect/types.h"

namespace dw {
namespace {

/// Lux. A model's light that states no range reaches as far as it gives this much, within these metres.
constexpr float kFaintestLight = 0.02F;
constexpr float kMinModelLightRange = 2;
constexpr float kMaxModelLightRange = 60;

}  // namespace

using namespace types;

Type<Vec3> direction_type() {
  return vector(kCoordinates).checked([](const Field& field, Vec3& way) {
    if (way.IsNearZero()) field.reject("points nowhere");
    way = way.NormalizedOr(Vec3::sAxisY());
  });
}

Type<Light> Light::type() {
  return record<Light>(
             {
                 key("color", &Light::color, types::color(), "Colour", "Of the light."),
                 key("intensity", &Light::intensity, number({0, 100'000}), "Intensity", "Candela."),
                 key("range", &Light::range, number({0.01, 1000}, "m"), "Range", "Metres. Nothing beyond it is lit."),
                 key("offset", &Light::offset, point(), "Offset", "In its owner's frame."),
                 key("cone", &Light::cone, angle({0, 180}), "Cone",
                     "Degrees across its beam, which makes it a spot light. 0 shines all around."),
                 key("direction", &Light::direction, direction_type(), "Direction",
                     "Of its beam, in its owner's frame."),
                 key("softness", &Light::softness, number({0, 1}), "Softness", "0 gives its beam a hard edge."),
             })
      .named("light")
      .titled("Light", "A point light, or with a cone, a spot light.");
}

Light Light::of(const ModelLight& own, const Model& model, float strength) {
  Light light{.color = own.color, .intensity = own.intensity * strength, .direction = -Vec3::sAxisZ()};
  light.is_parallel = own.kind == ModelLight::Kind::Directional;
  // Were it to reach everywhere, each copy of the model would be another sun.
  const float reach = light.is_parallel ? (model.bounds.IsValid() ? 2 * model.bounds.GetSize().Length() : 0)
                                        : std::sqrt(light.intensity / kFaintestLight);
  light.range = own.range > 0 ? own.range : std::clamp(reach, kMinModelLightRange, kMaxModelLightRange);
  if (own.kind == ModelLight::Kind::Spot && own.outer_angle > 0) {
    light.cone = 2 * own.outer_angle;
    light.softness = 1 - own.inner_angle / own.outer_angle;
  }
  return light;
}

}  // namespace dw
