#include "components/roles/seat.h"

#include "components/declaration.h"
#include "components/looks/piece_bounds.h"

namespace dw {

Declaration<Seat> Seat::declare() {
  using namespace types;
  Type<Vec3> point = vector({-1000, 1000}, "m");
  point.info.print = nullptr;
  return {
      {.key = "seat",
       .plural = "seats",
       .limit_per_place = 1024,
       .preset = R"({"id": "seat", "shape": "cylinder", "position": [0, 0.225, 0], "scale": 0.45,
                     "material": {"color": "#8a5a36"}, "seat": {"name": "stool"}})"},
      record<Seat>({dw::key("name", &Seat::name, types::name(), "Name", "As in \"Sit on bench\"."),
                    dw::key("position", &Seat::position, std::move(point), "Position",
                            "The point that is sat on, in the object's frame. By default, the middle of its top."),
                    dw::key("yaw", &Seat::yaw, types::yaw(), "Facing", "Degrees from the object's -Z."),
                    dw::key("reach", &Seat::reach, types::reach())})
          .titled("Seat", "One traveler can sit here. Moving stands them up.")
          .checked([](const Field& field, Seat& read) { read.is_placed = static_cast<bool>(field["position"]); }),
  };
}

void Seat::attach(const Owner& owner) {
  key = body_key(owner.object.id);
  const AABox bounds = bounds_of(owner.object.pieces);
  position = owner.frame.stretch() * position;
  if (!is_placed && bounds.IsValid()) position = bounds.GetCenter() + Vec3(0, bounds.GetExtent().GetY(), 0);
  yaw = yaw_toward(owner.frame.stretch().Multiply3x3(-yaw_rotation(yaw).RotateAxisZ()));
}

}  // namespace dw
