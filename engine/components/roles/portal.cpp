#include "components/roles/portal.h"

#include "components/declaration.h"

namespace dw {

Declaration<Portal> Portal::declare() {
  using namespace types;
  const Type<Destination> destination = record<Destination>({
      required(key("place", &Destination::place, reference("place"), "Place",
                   "Where it leads, which may be its own place.")),
      key("position", &Destination::position, stored_point(), "Arrival",
          "Where the feet arrive. By default, that place's spawn."),
      key("yaw", &Destination::yaw, yaw(), "Facing", "Degrees, on arrival. By default, the spawn's."),
  });
  return {
      {.key = "portal", .plural = "portals", .role = Role::Ghost, .limit_per_place = kMaxPortalsPerPlace},
      record<Portal>({
                         keys_of(&Portal::destination, destination),
                         keys_of(&Portal::volume, Volume::keys()),
                         key("conditions", &Portal::conditions, conditions_type()),
                     })
          .titled("Portal", "A box that takes travelers elsewhere."),
  };
}

}  // namespace dw
