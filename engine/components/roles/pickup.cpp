#include "components/roles/pickup.h"

#include "components/declaration.h"

namespace dw {
namespace {

using namespace types;

Type<Item> belonging_keys() {
  Type<Equipment> equipment =
      record<Equipment>({
                            required(key("slot", &Equipment::slot, id().with("examples", R"(["hand"])"), "Slot",
                                         "A traveler carries one item in each slot, such as \"hand\".")),
                            required(key("attachment", &Equipment::attachment, reference("attachment"), "Attachment",
                                         "One of the traveler's, which shows it.")),
                            required(key("name", &Equipment::name, name(), "Name", "As in \"Carry torch\".")),
                        })
          .named("equipment")
          .titled("Equipment", "Lets its owner carry it.");
  return record<Item>({
      key("equipment", &Item::equipment, std::move(equipment)),
      key("keep", &Item::keep, flag(), "Keep", "It stays with an owner who is away, instead of returning after 30 s."),
      key("tradable", &Item::tradable, flag(), "Tradable", "Players may trade it, in a world that has trading."),
  });
}

}  // namespace

Type<Item> Item::type() {
  return record<Item>({
                          required(key("id", &Item::id, types::id(), "Id",
                                       "Unique among the world's objects, templates and items.")),
                          required(key("name", &Item::name, types::name(), "Name", "Shown in the satchel.")),
                          key("stackable", &Item::stackable, flag(), "Stackable",
                              "Each player has a count of it. Otherwise the room has only one."),
                          belonging_keys(),
                      })
      .named("item")
      .titled("Item", "An item that lies nowhere, and can only be given.");
}

Declaration<Pickup> Pickup::declare() {
  const Type<Item> keys = record<Item>({
      required(key("name", &Item::name, name(), "Name", "As in \"Take torch\".")),
      key("reach", &Item::reach, reach()),
      belonging_keys(),
  });
  return {
      {.key = "pickup",
       .plural = "pickups",
       .role = Role::Ghost,
       // The world's own limit on items is the one that a creator meets.
       .limit_per_place = kMaxObjects,
       .is_interactive = false,
       .preset = R"({"id": "pickup", "shape": "sphere", "position": [0, 0.7, 0], "scale": 0.3,
                     "material": {"color": "#f4c276", "emissive": "#f4a236", "emissiveIntensity": 0.6},
                     "animation": {"bob": [0, 0.08, 0]}, "pickup": {"name": "orb"}})"},
      keys_of(&Pickup::item, keys).titled("Pickup", "An item that a traveler can take."),
  };
}

}  // namespace dw
