#include "components/roles/prop.h"

#include "components/declaration.h"

namespace dw {

Declaration<Prop> Prop::declare() {
  using namespace types;
  return {
      {.key = "prop",
       .plural = "props",
       .role = Role::Ghost,
       .limit_per_place = kMaxPropsPerPlace,
       .needs_pieces = true,
       .is_interactive = false,
       .can_be_carried = false,
       .fits_templates = true,
       .preset = R"({"id": "crate", "shape": "box", "position": [0, 0.3, 0], "scale": 0.6,
                     "material": {"color": "#8a5a36"}, "prop": {"name": "crate"}})"},
      record<Prop>({
                       required(key("name", &Prop::name, types::name(), "Name", "As in \"Pick up crate\".")),
                       key("mass", &Prop::mass_kg, number({0.01, 10'000}, "kg"), "Mass", "Kilograms."),
                       key("friction", &Prop::friction, number({0, 1}), "Friction", "0 slides like ice."),
                       key("bounce", &Prop::bounce, number({0, 1}), "Bounce", "1 loses no speed."),
                       key("reach", &Prop::reach, types::reach()),
                   })
          .titled("Prop", "Can be lifted, pushed and thrown."),
  };
}

}  // namespace dw
