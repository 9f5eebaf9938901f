#include "simulation/forfeits.h"

namespace dw {
namespace {

/// Leaves most of a story's events to what else happens in that commit. The rest are told in the next.
constexpr size_t kMaxToldAtOnce = kMaxEvents / 4;

std::string describe_fate(const Content& content, const Belongings& belongings, const Item& item,
                          std::string_view given_in) {
  if (belongings.owner_of(item.id) != PlayerId{}) return "went to another traveler";
  if (!belongings.is_free(item.id)) return "was used up";
  const Place* home = content.find_place(item.place.empty() ? given_in : item.place);
  return concat("went back to where ", item.place.empty() ? "you got it" : "it lay",
                home && !home->title.empty() ? concat(" (", home->title, ')') : "");
}

}  // namespace

void note_forfeits(const Simulation& simulation, Story& next) {
  for (const ItemState& item : simulation.story().belongings.items) {
    if (item.owner == PlayerId{} || next.belongings.owner_of(item.id) == item.owner) continue;
    if (simulation.find_visitor(item.owner)) continue;
    if (next.forfeits.size() >= kMaxForfeits) next.forfeits.erase(next.forfeits.begin());
    next.forfeits.push_back({item.owner, item.id, item.given_in});
  }
}

void tell_forfeits(const Simulation& simulation, Story& next) {
  const Content& content = *simulation.content();
  size_t told = 0;
  std::erase_if(next.forfeits, [&](const Forfeit& forfeit) {
    const Visitor* visitor = simulation.find_visitor(forfeit.player);
    if (!visitor || told == kMaxToldAtOnce) return false;
    ++told;
    const Item* item = content.find_item(forfeit.item);
    const std::string news =
        item ? concat("the ", item->name, ' ', describe_fate(content, next.belongings, *item, forfeit.given_in))
             : concat(quote(forfeit.item), " was taken out of the world");
    next.add_event(Event::Kind::Said, concat("While you were away, ", news, '.'), {visitor->id, visitor->place->id});
    return true;
  });
}

}  // namespace dw
