#include "components/roles/trigger.h"

#include "components/declaration.h"
#include "components/rules/interaction.h"

namespace dw {

using namespace types;

Type<Volume> Volume::keys() {
  Type<Vec3> size = converted(vector({0.01, kMaxCoordinate}, "m"), [](const Field&, Vec3 read) { return read * 0.5F; });
  return key("size", &Volume::half_size, std::move(size).with("default", "[1, 1, 1]"), "Size",
             "A box around the object's position, before its scale.");
}

Declaration<Trigger> Trigger::declare() {
  return {
      {.key = "trigger",
       .plural = "triggers",
       .role = Role::Ghost,
       .limit_per_place = kMaxTriggersPerPlace,
       .fits_templates = true,
       .preset = R"({"id": "trigger", "position": [0, 1, 0],
                     "trigger": {"size": [2, 2, 2], "effects": [{"say": "Something stirs."}]}})"},
      record<Trigger>(
          {
              keys_of(&Trigger::volume, Volume::keys()),
              key("conditions", &Trigger::conditions, conditions_type(), {},
                  "A traveler in the box counts once these hold."),
              key("effects", &Trigger::effects, effects_type(), {}, "Run for each traveler who comes to count."),
              key("emptied", &Trigger::emptied, effects_type(), "When emptied",
                  "Run when the last who counted has left."),
              key("title", &Trigger::title, name().with("default", R"("")"), "Title",
                  "Shown in place of the place's, to a traveler who is in the box."),
              key("once", &Trigger::once, once_type()),
          })
          .titled("Trigger", "A box that runs effects as travelers come and go."),
  };
}

}  // namespace dw
