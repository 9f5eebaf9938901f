#include "components/roles/platform.h"

#include "components/declaration.h"

namespace dw {

Declaration<Platform> Platform::declare() {
  return {
      {.key = "platform",
       .plural = "platforms",
       .role = Role::Body,
       .limit_per_place = kMaxPlatformsPerPlace,
       .can_be_carried = false,
       .fits_templates = true,
       .not_in_templates = "running",
       .preset = R"({"id": "platform", "shape": "box", "position": [0, 0.12, 0], "scale": [2.5, 0.2, 2.5],
                     "material": {"color": "#8d93a3", "metalness": 0.2, "roughness": 0.5},
                     "platform": {"stops": [[0, 0, 0], [0, 2, 0]]}})"},
      record<Platform>({
                           required(keys_of(&Platform::route, Route::keys())),
                           dw::key("running", &Platform::starts_on, types::flag(), "Running",
                                   "Off: it waits at its first stop until an effect starts it."),
                       })
          .titled("Platform", "Visits its stops in turn, and carries whoever stands on it."),
  };
}

}  // namespace dw
