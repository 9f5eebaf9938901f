#include "components/ground/conveyor.h"

#include "components/declaration.h"

namespace dw {

Declaration<Conveyor> Conveyor::declare() {
  return {
      {.key = "conveyor",
       .plural = "conveyors",
       .role = Role::Surface,
       .limit_per_place = 256,
       .needs_pieces = true,
       .fits_templates = true,
       .preset = R"({"id": "belt", "shape": "box", "position": [0, 0.05, 0], "scale": [1.6, 0.1, 6],
                     "material": {"color": "#3b3f4a", "roughness": 0.6}, "conveyor": {}})"},
      record<Conveyor>({
                           key("velocity", &Conveyor::velocity, types::vector({-8, 8}, "m/s"), "Velocity",
                               "In m/s, along its own axes. A traveler walks at 3.2, and runs at 6."),
                       })
          .titled("Conveyor", "Carries whoever stands on it along, and stays where it is."),
  };
}

}  // namespace dw
