#include "components/rules/conditions.h"

#include "components/rules/sentence.h"

namespace dw {

using namespace types;

namespace condition {

Type<FlagIsSet> FlagIsSet::type() {
  return sentence<FlagIsSet>(
      {"Flag is set", "Holds while the flag is set.", "The flag {flag} {is}", {"is set", "is not set"}},
      {key("flag", &FlagIsSet::flag, reference("flag"), "Flag", "One of the world's flags.")});
}

Type<HasItem> HasItem::type() {
  return sentence<HasItem>(
      {"Has item", "Holds while the traveler has the item.", "The traveler {is} {item}", {"has", "lacks"}},
      {key("item", &HasItem::item, reference("item"), "Item", "Which item."),
       key("count", &HasItem::count, whole_number({1, 1e6}), "At least", "Of a stackable item.")});
}

Type<CarriesItem> CarriesItem::type() {
  return sentence<CarriesItem>(
      {"Carries item",
       "Holds while the traveler is carrying the item.",
       "The traveler {is} {carried}",
       {"carries", "does not carry"}},
      {key("carried", &CarriesItem::item, reference("equipment"), "Item", "An item with equipment.")});
}

Type<DoorIsOpen> DoorIsOpen::type() {
  return sentence<DoorIsOpen>(
      {"Door is open", "Holds while the door is open or opening.", "The door {door} {is}", {"is open", "is closed"}},
      {key("door", &DoorIsOpen::door, reference("door"), "Door", "In any place.")});
}

Type<IsSpawned> IsSpawned::type() {
  return sentence<IsSpawned>({"Is spawned",
                              "Holds while something spawned from the template exists.",
                              "A {spawned} {is}",
                              {"is spawned", "is not spawned"}},
                             {key("spawned", &IsSpawned::source, reference("template"), "Template", "In any place.")});
}

}  // namespace condition

Type<std::vector<Condition>> conditions_type() {
  static const Type<std::vector<Condition>> type =
      list(tagged(&Condition::question, key("is", &Condition::is, flag(), "Is so", "Off asks for the opposite."))
               .named("condition")
               .titled("Condition", "A question about the story or the traveler."),
           kMaxConditions)
          .titled("Conditions", "All of them must hold.");
  return type;
}

}  // namespace dw
