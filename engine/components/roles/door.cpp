#include "components/roles/door.h"

#include "components/declaration.h"

namespace dw {

Declaration<Door> Door::declare() {
  using namespace types;
  using dw::key;
  constexpr Range kOffsets{-100, 100};
  return {
      {.key = "door",
       .plural = "doors",
       .role = Role::Body,
       .limit_per_place = kMaxDoorsPerPlace,
       .can_be_carried = false,
       .preset = R"({"id": "door", "shape": "box", "position": [0, 1.1, 0], "scale": [1.2, 2.2, 0.12],
                     "material": {"color": "#8a5a36"}, "door": {"hinge": [-0.6, 0, 0]}})"},
      record<Door>(
          {
              key("name", &Door::name, types::name(), "Name", "As in \"Open door\"."),
              key("node", &Door::node, LooseNode::type(), "Node",
                  "Only this node of the object's model opens. The hinge is then from its origin."),
              key("swing", &Door::swing, angle({-360, 360}), "Swing",
                  "Degrees that it turns about its own Y. The default is 0 if it slides."),
              key("hinge", &Door::hinge, vector(kOffsets, "m"), "Hinge",
                  "What it turns about: metres from its position, along its own axes."),
              key("slide", &Door::slide, vector(kOffsets, "m"), "Slide", "Metres that it moves, along its own axes."),
              key("seconds", &Door::ticks, duration({0.05, 600}), "Time", "Seconds to open or close."),
              key("open", &Door::starts_on, flag(), "Starts open", "How it is before anyone works it."),
              key("manual", &Door::manual, flag(), "By hand", "Off: only effects work it."),
              key("conditions", &Door::conditions, conditions_type(), {}, "For working it by hand."),
              key("reach", &Door::reach, types::reach()),
          })
          .titled("Door", "Swings or slides open.")
          .checked([](const Field& field, Door& door) {
            if (field["slide"] && !field["swing"]) door.swing = 0;
          }),
  };
}

void Door::attach(const Owner& owner) {
  key = body_key(owner.object.id);
  swing = owner.frame.turns(Vec3(0, swing, 0)).GetY();
  hinge = owner.frame.inherited.Multiply3x3(hinge);
  slide = owner.frame.inherited.Multiply3x3(slide);
  if (!node) return;
  Piece& leaf = owner.object.pieces.front();
  hinge += leaf.transform * node->origin;
  frame = leaf;
  frame->asset = node->rest;
  leaf.asset = node->moving;
}

}  // namespace dw
