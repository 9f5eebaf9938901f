#include "room/commits/forgetting.h"

#include "simulation/rules/belongings.h"

namespace dw {

void forget_player(Transaction& change, PlayerId player) {
  const auto held = change.state().items_held_by(player);
  for (const std::string& item : std::vector(held.begin(), held.end())) release_item(change, item, false);
  for (const Row& row : change.state().list()) {
    const auto* score = std::get_if<Score>(&row.value);
    if (row.key.player != player && (!score || score->player != player)) continue;
    std::visit([&]<class Value>(const Value&) { change.erase<Value>(row.key); }, row.value);
  }
}

}  // namespace dw
