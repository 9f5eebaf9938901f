#include "simulation/rules/forfeits.h"

namespace dw {
namespace {

std::string describe_fate(const Content& content, const State& state, const std::string& id,
                          std::string_view given_in) {
  const Item* item = content.find_item(id);
  if (!item) return concat(quote(id), " was taken out of the world");
  if (holder_of(state, id) != PlayerId{}) return concat("the ", item->name, " went to another traveler");
  if (!is_free(state, id)) return concat("the ", item->name, " was used up");
  const Place* home = content.find_place(item->place.empty() ? given_in : item->place);
  return concat("the ", item->name, " went back to where ", item->place.empty() ? "you got it" : "it lay",
                home && !home->title.empty() ? concat(" (", home->title, ')') : "");
}

}  // namespace

void note_forfeits(const Simulation& simulation, Transaction& change) {
  const RowTable<Forfeit>& forfeits = change.state().all<Forfeit>();
  for (size_t i = 0, count = change.overwritten().size(); i < count; ++i) {
    if (!std::holds_alternative<ItemState>(change.overwritten()[i].value)) continue;
    const Row before = change.overwritten()[i];
    const auto& item = std::get<ItemState>(before.value);
    if (before.is_erased || item.holder == PlayerId{} || simulation.find_player(item.holder)) continue;
    if (holder_of(change.state(), before.key.object) == item.holder) continue;

    if (forfeits.size() >= kMaxForfeits) {
      change.erase<Forfeit>(
          std::ranges::min_element(forfeits, {}, [](const auto& row) { return row.second.revision; })->first);
    }
    change.put(of_player(item.holder, before.key.object), Forfeit{item.given_in});
  }
}

void tell_forfeits(const Simulation& simulation, Transaction& change) {
  std::vector<RowKey> told;
  for (const auto& [key, row] : change.state().all<Forfeit>()) {
    if (!simulation.find_player(key.player)) continue;
    const std::string fate = describe_fate(*simulation.content(), change.state(), key.name, row.value.given_in);
    change.emit(Address::only(key.player), {Event::Kind::Words, concat("While you were away, ", fate, '.')});
    told.push_back(key);
  }
  for (const RowKey& key : told) change.erase<Forfeit>(key);
}

}  // namespace dw
