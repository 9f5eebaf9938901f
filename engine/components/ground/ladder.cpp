#include "components/ground/ladder.h"

#include "components/declaration.h"
#include "reflect/types.h"

namespace dw {

Declaration<Ladder> Ladder::declare() {
  return {
      {.key = "ladder",
       .plural = "ladders",
       .limit_per_place = 64,
       .needs_pieces = true,
       .preset = R"({"id": "ladder", "shape": "box", "position": [0, 1.5, 0], "scale": [0.7, 3, 0.1],
                     "material": {"color": "#8a5a36"}, "ladder": {}})"},
      record<Ladder>({key("speed", &Ladder::speed, types::number({0.5, 8}, "m/s"), "Speed", "Of the climb, in m/s.")})
          .titled("Ladder",
                  "Whoever walks into its broad side climbs it. Walking away climbs down, and a jump lets go."),
  };
}

}  // namespace dw
