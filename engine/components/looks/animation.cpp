#include "components/looks/animation.h"

#include "components/lookups.h"

namespace dw {

using namespace types;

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
                 key("node", &Animation::node, LooseNode::type(), "Node",
                     "Only this node of the object's model spins, bobs or sways, about its own origin."),
             })
      .named("animation")
      .titled("Animation", "A loop that is only drawn: collision stays at rest.")
      .checked([](const Field& field, const Animation& read) {
        if (read.clip && read.node) field["node"].reject("cannot stand beside \"clip\"");
      });
}

void Animation::fit(const ObjectFrame& frame) {
  spin = frame.turns(spin);
  bob = frame.inherited.Multiply3x3(bob);
  sway = frame.turns(sway);
}

}  // namespace dw
