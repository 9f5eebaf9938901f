#include "components/ground/launch.h"

#include "components/declaration.h"

namespace dw {

Declaration<Launch> Launch::declare() {
  return {
      {.key = "launch",
       .plural = "launch pads",
       .role = Role::Surface,
       .limit_per_place = 256,
       .needs_pieces = true,
       .fits_templates = true,
       .preset = R"({"id": "pad", "shape": "cylinder", "position": [0, 0.05, 0], "scale": [1.6, 0.1, 1.6],
                     "material": {"color": "#58c7b4", "emissive": "#2f9f8c", "emissiveIntensity": 0.8}, "launch": {}})"},
      record<Launch>({
                         key("velocity", &Launch::velocity, types::vector({-30, 30}, "m/s"), "Velocity",
                             "In m/s, along its own axes. Upward, 12 lifts a traveler by 3.2 m."),
                     })
          .titled("Launch pad", "Throws whoever stands on it."),
  };
}

void Launch::act_on(MotorInput& input, Quat rotation) const {
  const Vec3 thrown = rotation * velocity;
  input.jump = true;
  input.jump_speed = thrown.GetY();
  input.drift += horizontal(thrown);
}

}  // namespace dw
