#include "simulation/rules/trading.h"

#include "reflect/json.h"
#include "simulation/rules/belongings.h"
#include "simulation/rules/effects.h"
#include "simulation/simulation.h"

namespace dw {
namespace {

/// Metres. A client sees the others a moment late.
constexpr float kReachSlack = 2;

auto is_over() { return fail(ErrorCode::Conflict, "that trade is over"); }

Trade mirrored(Trade trade) {
  std::swap(trade.own, trade.partner);
  if (trade.stage != Trade::Stage::Open)
    trade.stage = trade.stage == Trade::Stage::Asking ? Trade::Stage::Asked : Trade::Stage::Asking;
  return trade;
}

/// A copy, since writes replace the row.
std::optional<Trade> find_trade(const State& state, PlayerId player) {
  const Trade* trade = state.find<Trade>(of_player(player));
  return trade ? std::optional(*trade) : std::nullopt;
}

std::optional<Trade> find_trade(const State& state, PlayerId player, uint64_t id) {
  std::optional<Trade> trade = find_trade(state, player);
  return trade && trade->id == id ? trade : std::nullopt;
}

void put_trade(Transaction& change, const Trade& trade) {
  change.update(of_player(trade.own.player), trade);
  change.update(of_player(trade.partner.player), mirrored(trade));
}

/// For offers that have changed.
void put_new_terms(Transaction& change, Trade trade) {
  trade.terms = change.next_revision();
  trade.own.has_confirmed = trade.partner.has_confirmed = false;
  put_trade(change, trade);
}

void erase_trade(Transaction& change, const Trade& trade) {
  for (const PlayerId player : {trade.own.player, trade.partner.player}) {
    if (find_trade(change.state(), player, trade.id)) change.erase<Trade>(of_player(player));
  }
}

void tell(Transaction& change, PlayerId player, std::string words) {
  change.emit(Address::only(player), {Event::Kind::Words, std::move(words)});
}

RowKey pause_key(PlayerId asker, PlayerId asked) { return {asker, "", sortable(std::to_underlying(asked))}; }

/// However an invitation comes to nothing, its sender has to wait, so that no way of ending it is a way to pester.
void call_off(Transaction& change, const Trade& trade) {
  erase_trade(change, trade);
  if (trade.stage == Trade::Stage::Open) return;
  const Trade asking = trade.stage == Trade::Stage::Asking ? trade : mirrored(trade);
  change.put(pause_key(asking.own.player, asking.partner.player), TradePause{change.tick() + kTradePauseTicks});
}

void cancel_trade(Transaction& change, const Trade& trade) {
  call_off(change, trade);
  if (trade.stage == Trade::Stage::Asking) return;
  tell(change, trade.partner.player,
       concat(trade.own.name, trade.stage == Trade::Stage::Asked ? " declined to trade." : " cancelled the trade."));
}

float distance_between(const Simulation& simulation, const Player& one, const Player& other) {
  if (one.place != other.place) return INFINITY;
  return (simulation.context_of(one).center() - simulation.context_of(other).center()).Length();
}

/// Null once it has left, even if it is back.
const Player* find_trader(const Simulation& simulation, const Trade::Side& side) {
  const Player* player = simulation.find_player(side.player);
  return player && player->visit == side.visit ? player : nullptr;
}

/// In words for the trade's own player. Nothing while it can go on.
std::optional<std::string> reason_to_end(const Simulation& simulation, const Trade& trade) {
  const Player* own = find_trader(simulation, trade.own);
  const Player* partner = find_trader(simulation, trade.partner);
  if (!own) return "you were disconnected";
  if (!partner) return concat(trade.partner.name, " has left");
  if (!simulation.content()->has_trading) return "this world no longer has trading";
  if (distance_between(simulation, *own, *partner) > kTradeRange) return "you are too far apart";
  if (trade.stage != Trade::Stage::Open && trade.until <= simulation.tick()) return "there was no answer";
  return std::nullopt;
}

uint32_t count_to_trade(const Content& content, const State& state, PlayerId player, std::string_view id) {
  const Item* item = content.find_item(id);
  return item && is_tradable(content, *item) ? count_of(content, state, player, id) : 0;
}

bool can_give(const Content& content, const State& state, const Trade::Side& side) {
  return std::ranges::all_of(
      side.lots, [&](const Lot& lot) { return lot.count <= count_to_trade(content, state, side.player, lot.item); });
}

std::string describe_lots(const Content& content, std::span<const Lot> lots) {
  std::string words;
  for (const Lot& lot : lots) {
    const Item& item = *content.find_item(lot.item);
    words += concat(words.empty() ? "" : ", ", item.name, item.stackable ? concat(" ×", lot.count) : "");
  }
  return words.empty() ? "nothing" : words;
}

json::object counts_of(std::span<const Lot> lots) {
  json::object counts;
  for (const Lot& lot : lots) counts[lot.item] = lot.count;
  return counts;
}

void announce_exchange(const Content& content, Transaction& change, const Trade& trade) {
  tell(change, trade.own.player,
       concat("You gave ", trade.partner.name, ' ', describe_lots(content, trade.own.lots), ", and got ",
              describe_lots(content, trade.partner.lots), '.'));
  if (!content.has_scripts) return;
  const json::object event{{"partner", std::to_underlying(trade.partner.player)},
                           {"gave", counts_of(trade.own.lots)},
                           {"got", counts_of(trade.partner.lots)}};
  post(change, {.handler = ScriptHandler::Trade, .player = trade.own.player, .event = canonical_json(event)});
}

Result<> exchange(Transaction& change, const PlayerContext& who, const Trade& trade) {
  const Content& content = who.content;
  // An earlier intent of this transaction may have used something up since the offers were last settled.
  if (!can_give(content, change.state(), trade.own) || !can_give(content, change.state(), trade.partner))
    return fail(ErrorCode::Conflict, "something that was offered is gone; look at the offers again");

  // All leaves before anything arrives, so that a full stack can be traded for more of the same.
  struct Parcel {
    const Item* item;
    uint32_t count;
    const Trade::Side* to;
    std::string given_in;
  };
  std::vector<Parcel> parcels;
  for (const auto& [from, to] : {std::pair(&trade.own, &trade.partner), std::pair(&trade.partner, &trade.own)}) {
    for (const Lot& lot : from->lots) {
      const Item* item = content.find_item(lot.item);
      if (item->stackable) {
        parcels.push_back({item, lot.count, to, ""});
        if (!use_up_items(change, *item, from->player, lot.count)) return is_over();
      } else {
        parcels.push_back({item, 1, to, change.state().find<ItemState>(of_object(item->id))->given_in});
        release_item(change, item->id, false);
      }
    }
  }
  for (const auto& [item, count, to, given_in] : parcels) {
    if (!give_items(change, *item, to->player, count, given_in)) {
      return fail(ErrorCode::Limit, to->player == who.player ? "you" : to->name, " cannot hold that much ", item->name);
    }
  }
  erase_trade(change, trade);
  for (const Trade& view : {trade, mirrored(trade)}) announce_exchange(content, change, view);
  play_sound(change, "take", who.place.place().id, to_float3(who.center()));
  return {};
}

void cut_down_offer(const Content& content, Transaction& change, Trade trade) {
  for (Lot& lot : trade.own.lots)
    lot.count = std::min(lot.count, count_to_trade(content, change.state(), trade.own.player, lot.item));
  std::erase_if(trade.own.lots, [](const Lot& lot) { return lot.count == 0; });
  put_new_terms(change, std::move(trade));
}

}  // namespace

Result<> perform_trade(Transaction& change, const PlayerContext& who, const InviteToTrade& invite) {
  if (!who.content.has_trading || !who.simulation) return fail(ErrorCode::Invalid, "this world has no trading");
  if (invite.player == who.player) return fail(ErrorCode::Invalid, "you cannot trade with yourself");
  const State& state = change.state();
  if (const std::optional<Trade> present = find_trade(state, who.player)) {
    if (present->partner.player == invite.player) return perform_trade(change, who, AcceptTrade{present->id});
    if (present->stage != Trade::Stage::Asked)
      return fail(ErrorCode::Conflict, "you are already trading with ", present->partner.name);
    // Being asked must not keep a player from asking someone else.
    cancel_trade(change, *present);
  }
  const Player& asker = *who.simulation->find_player(who.player);
  const Player* asked = who.simulation->find_player(invite.player);
  if (!asked) return fail(ErrorCode::NotFound, "that traveler is no longer here");
  if (distance_between(*who.simulation, asker, *asked) > kTradeReach + kReachSlack)
    return fail(ErrorCode::Invalid, asked->name, " is too far away to trade with");
  if (const auto* pause = state.find<TradePause>(pause_key(asker.id, asked->id));
      pause && change.tick() < pause->until) {
    const Tick seconds = (pause->until - change.tick() + kTicksPerSecond - 1) / kTicksPerSecond;
    return fail(ErrorCode::Limit, "you can ask ", asked->name, " again in ", seconds, " s");
  }
  if (find_trade(state, asked->id)) return fail(ErrorCode::Conflict, asked->name, " is busy with another trade");
  put_trade(change, {.id = change.next_revision(),
                     .terms = change.next_revision(),
                     .until = change.tick() + kInvitationTicks,
                     .own = {asker.id, asker.visit, asker.name},
                     .partner = {asked->id, asked->visit, asked->name}});
  return {};
}

Result<> perform_trade(Transaction& change, const PlayerContext& who, const AcceptTrade& accept) {
  std::optional<Trade> trade = find_trade(change.state(), who.player, accept.trade);
  if (!trade) return fail(ErrorCode::Conflict, "that invitation has been withdrawn");
  if (trade->stage != Trade::Stage::Asked) return {};
  trade->stage = Trade::Stage::Open;
  put_trade(change, *trade);
  return {};
}

Result<> perform_trade(Transaction& change, const PlayerContext& who, const OfferInTrade& offer) {
  std::optional<Trade> trade = find_trade(change.state(), who.player, offer.trade);
  if (!trade) return is_over();
  if (trade->stage != Trade::Stage::Open) return fail(ErrorCode::Conflict, "the trade has not begun yet");
  std::vector<Lot>& lots = trade->own.lots;
  const auto lot = std::ranges::find(lots, offer.item, &Lot::item);
  if (offer.count == (lot == lots.end() ? 0 : lot->count)) return {};
  if (offer.count == 0) {
    lots.erase(lot);
    return put_new_terms(change, *std::move(trade)), Result<>();
  }

  const Item* item = who.content.find_item(offer.item);
  if (!item) return fail(ErrorCode::NotFound, "that item is no longer in the world");
  if (!is_tradable(who.content, *item)) return fail(ErrorCode::Invalid, "the ", item->name, " cannot be traded");
  const uint32_t held = count_of(who.content, change.state(), who.player, item->id);
  if (held == 0) return fail(ErrorCode::Invalid, "you do not have the ", item->name);
  if (held < offer.count) return fail(ErrorCode::Invalid, "you have only ", held, " of the ", item->name);
  if (lot != lots.end()) {
    lot->count = offer.count;
  } else if (lots.size() < kMaxLots) {
    lots.push_back({item->id, offer.count});
  } else {
    return fail(ErrorCode::Limit, "an offer holds at most ", kMaxLots, " different items");
  }
  put_new_terms(change, *std::move(trade));
  return {};
}

Result<> perform_trade(Transaction& change, const PlayerContext& who, const ConfirmTrade& confirm) {
  std::optional<Trade> trade = find_trade(change.state(), who.player, confirm.trade);
  if (!trade || !who.simulation || reason_to_end(*who.simulation, *trade)) return is_over();
  if (confirm.confirmed) {
    if (trade->terms != confirm.terms) return fail(ErrorCode::Conflict, "the offers have changed; look at them again");
    if (trade->own.lots.empty() && trade->partner.lots.empty())
      return fail(ErrorCode::Invalid, "nothing has been offered yet");
    if (trade->partner.has_confirmed) return exchange(change, who, *trade);
  }
  trade->own.has_confirmed = confirm.confirmed;
  put_trade(change, *trade);
  return {};
}

Result<> perform_trade(Transaction& change, const PlayerContext& who, const CancelTrade& cancel) {
  if (const std::optional<Trade> trade = find_trade(change.state(), who.player, cancel.trade))
    cancel_trade(change, *trade);
  return {};
}

bool has_unsettled_trades(const Simulation& simulation) {
  const State& state = simulation.state();
  const auto is_stale = [&](const auto& row) {
    const Trade& trade = row.second.value;
    return reason_to_end(simulation, trade) || !can_give(*simulation.content(), state, trade.own);
  };
  const auto has_passed = [&](const auto& row) { return row.second.value.until <= simulation.tick(); };
  return std::ranges::any_of(state.all<Trade>(), is_stale) || std::ranges::any_of(state.all<TradePause>(), has_passed);
}

void settle_trades(const Simulation& simulation, Transaction& change) {
  const State& state = change.state();
  const Content& content = *simulation.content();
  for (const RowKey& key : state.all<TradePause>() | std::views::keys | std::ranges::to<std::vector>()) {
    if (state.find<TradePause>(key)->until <= simulation.tick()) change.erase<TradePause>(key);
  }
  for (const RowKey& key : state.all<Trade>() | std::views::keys | std::ranges::to<std::vector>()) {
    const std::optional<Trade> trade = find_trade(state, key.player);
    if (!trade) continue;
    if (!reason_to_end(simulation, *trade)) {
      if (!can_give(content, state, trade->own)) cut_down_offer(content, change, *trade);
      continue;
    }
    call_off(change, *trade);
    for (const Trade& view : {*trade, mirrored(*trade)}) {
      if (view.stage == Trade::Stage::Asked) continue;
      tell(change, view.own.player,
           concat("The trade with ", view.partner.name, " is off: ", *reason_to_end(simulation, view), '.'));
    }
  }
}

}  // namespace dw
