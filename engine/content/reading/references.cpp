#include "content/reading/references.h"

#include <map>

#include "content/reading/world_type.h"

namespace dw {

void check_references(const Field& world, const Content& content) {
  // By kind, each sorted. Assets and parents are not here, since they were looked up as they were read.
  std::map<std::string_view, std::vector<std::string_view>> known;
  for (const std::string_view kind : {"item", "equipment", "place"}) known[kind];
  for (const std::string_view kind : Mechanism::kKindNames) known[kind];

  known["flag"].assign(content.flags.begin(), content.flags.end());
  for (const PlaceEntry& place : content.places) known["place"].push_back(place.id);
  for (const Item& item : content.items) {
    known["item"].push_back(item.id);
    if (item.equipment) known["equipment"].push_back(item.id);
  }
  for (const Mechanism& mechanism : content.mechanisms) {
    known[Mechanism::kKindNames[std::to_underlying(mechanism.kind)]].push_back(mechanism.id);
  }
  // Plain figures show no equipment, so theirs may name anything.
  if (content.rig) {
    std::vector<std::string_view>& attachments = known["attachment"];
    for (const Attachment& attachment : content.rig->attachments) attachments.push_back(attachment.id);
    std::ranges::sort(attachments);
  }

  visit_references(world_type().info, world.value(), [&](std::string_view kind, const json::value& id) {
    const auto ids = known.find(kind);
    if (ids == known.end() || std::ranges::binary_search(ids->second, std::string_view(id.get_string()))) return;
    world.field_of(id).choice(kind == "equipment" ? "item with equipment" : kind, ids->second);
  });
}

}  // namespace dw
