#include "client/play/hud.h"

#include "simulation/rules/trading.h"
#include "simulation/state/queries.h"

namespace dw {

std::vector<SatchelItem> satchel_of(const Content& content, const State& state, PlayerId player) {
  std::vector<SatchelItem> satchel;
  const auto add = [&](const std::string& id, std::optional<uint32_t> count) {
    const Item* item = content.find_item(id);
    if (!item || item->stackable != count.has_value()) return;
    satchel.push_back({id, item->name, item->equipment.transform([](const Equipment& worn) { return worn.name; }),
                       is_carried(content, state, player, id), count, is_tradable(content, *item)});
  };
  for (const std::string& id : state.items_held_by(player)) add(id, std::nullopt);
  for (const auto& [key, row] : state.owned_by<Stack>(player)) add(key.name, row.value.count);
  return satchel;
}

std::vector<ShownWidget> hud_of(const State& state, PlayerId player, Tick tick) {
  std::vector<ShownWidget> hud;
  const double now = static_cast<double>(tick) / kTicksPerSecond;
  for (const PlayerId owner : {PlayerId{}, player}) {
    for (const auto& [key, row] : state.owned_by<Widget>(owner)) {
      if (find_widget(state, player, key.name) != &row.value || row.value.until.value_or(kLastTick) <= tick) continue;
      ShownWidget& shown = hud.emplace_back(row.value, key.name, owner == player);
      if (shown.kind == Widget::Kind::Countdown) shown.value = std::max(std::ceil(shown.value - now - 1e-6), 0.0);
      if (shown.kind == Widget::Kind::Stopwatch)
        shown.value = std::max(std::floor((now - shown.value) * 10 + 1e-6) / 10, 0.0);
    }
  }
  std::ranges::sort(hud, {}, &Widget::order);
  return hud;
}

std::optional<ShownTrade> trade_of(const Content& content, const State& state, PlayerId player) {
  const Trade* trade = state.find<Trade>(of_player(player));
  if (!trade) return std::nullopt;
  const auto show = [&](const Trade::Side& side) {
    ShownTrade::Side shown{.has_confirmed = side.has_confirmed};
    for (const Lot& lot : side.lots) {
      // One that a revision has removed is about to drop out.
      if (const Item* item = content.find_item(lot.item))
        shown.lines.push_back({item->id, item->name, lot.count, item->stackable});
    }
    return shown;
  };
  return ShownTrade{trade->id, trade->terms, trade->stage, trade->partner.name, show(trade->own), show(trade->partner)};
}

}  // namespace dw
