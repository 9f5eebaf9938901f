#include "physics/motor_settings.h"
#include "reflect/declare.h"
#include "scripting/api/scope.h"
#include "simulation/rules/belongings.h"
#include "simulation/rules/effects.h"
#include "simulation/state/queries.h"

namespace dw {
namespace {

/// In m/s, along each axis.
constexpr Range kPushes{-50, 50};
constexpr size_t kMaxHeardChannels = 32;

PlayerId read_player(const Scope& scope, const Field& request) { return scope.player(request["player"].required()); }

std::string name(Scope& scope, const Field& request) {
  const Presence* presence = scope.state().find<Presence>(of_player(read_player(scope, request)));
  return presence ? canonical_json(json::string(presence->name)) : "";
}

std::string present(Scope& scope, const Field& request) {
  const double number = read_number(request["player"]);
  const PlayerId player{number >= 1 && number < UINT32_MAX ? static_cast<uint32_t>(number) : 0};
  return to_text(scope.state().find<Presence>(of_player(player)) && scope.simulation->find_player(player));
}

template <class Change>
Badge change_badge(Scope& scope, const Field& request, const Change& change) {
  const RowId id = of_player(read_player(scope, request));
  const Badge* before = scope.state().find<Badge>(id);
  Badge badge = before ? *before : Badge();
  change(badge);
  if (request.ok()) badge == Badge() ? scope.change.erase<Badge>(id) : scope.change.update(id, badge);
  return badge;
}

std::string team(Scope& scope, const Field& request) {
  const std::string name = change_badge(scope, request, [given = request["team"]](Badge& badge) {
                             if (given) badge.team = given.value().is_null() ? "" : given.id();
                           }).team;
  return name.empty() ? "null" : canonical_json(json::string(name));
}

std::string badge(Scope& scope, const Field& request) {
  read_options(request["look"], {"color", "label", "bar", "prompt", "stance"});
  change_badge(scope, request, [&](Badge& changed) { read_look(request["look"], changed.look); });
  return {};
}

std::string whereabouts(Scope& scope, const Field& request) {
  const Player* player = scope.present_player(request["player"]);
  if (!player) return {};
  const Vec3 feet = scope.simulation->context_of(*player).center() - Vec3(0, kFeetOffset + physics::kSkin, 0);
  return describe_pose(player->place->id, feet, player->traveler.yaw, player->traveler.motor.grounded);
}

/// One who has just left is let be, so that a handler need not ask first.
const Player* read_mover(const Scope& scope, const Field& request) {
  return scope.simulation->find_player(read_player(scope, request));
}

std::string teleport(Scope& scope, const Field& request) {
  const Player* player = read_mover(scope, request);
  const Vec3 feet = read_point(request["position"]);
  const Field options = read_options(request["options"], {"place", "yaw"});
  const LivePlace* place = options["place"] ? scope.place(options["place"]) : nullptr;
  const std::optional<float> yaw = read_yaw(options["yaw"]);
  if (!player || !request.ok()) return {};
  scope.change.order({player->id, Destination{(place ? &place->place() : player->place)->id, to_float3(feet),
                                              yaw.value_or(player->traveler.yaw)}});
  return {};
}

std::string respawn(Scope& scope, const Field& request) {
  if (const Player* player = read_mover(scope, request))
    scope.change.order({player->id, Destination{.place = player->place->id}});
  return {};
}

std::string push(Scope& scope, const Field& request) {
  const Order order{read_player(scope, request), Order::Push{to_float3(request["velocity"].vector(kPushes))}};
  if (request.ok()) scope.change.order(order);
  return {};
}

std::string movement(Scope& scope, const Field& request) {
  static const Type<Mobility> type = Mobility::type();
  const RowId id = of_player(read_player(scope, request));
  const Field keys = request["movement"];
  if (keys) type.read(keys);
  if (request.ok())
    keys ? scope.change.update(id, Tuning{canonical_json(keys.value())}) : scope.change.erase<Tuning>(id);
  return {};
}

std::string voice(Scope& scope, const Field& request) {
  const RowId id = of_player(read_player(scope, request));
  const Field keys = read_options(request["voice"], {"channel", "hears", "everywhere", "muted"});
  const Field channel = keys["channel"];
  Voicing voicing{.channel = channel && !channel.value().is_null() ? channel.id() : "",
                  .is_everywhere = keys["everywhere"].flag(false),
                  .is_muted = keys["muted"].flag(false)};
  for (const Field& heard : keys["hears"].elements(kMaxHeardChannels)) voicing.hears.push_back(heard.id());
  if (request.ok()) voicing == Voicing() ? scope.change.erase<Voicing>(id) : scope.change.update(id, voicing);
  return {};
}

struct Goods {
  PlayerId player{};
  /// Null after a fault.
  const Item* item = nullptr;
  uint32_t count = 1;
};

Goods read_goods(const Scope& scope, const Field& request) {
  Goods goods{read_player(scope, request), look_up(request["item"], "item", scope.content.items)};
  if (const Field count = request["count"]) {
    const double number = read_number(count);
    if (number < 0 || number > kMaxStack || number != std::floor(number))
      count.reject(concat("expected a whole number from 0 to ", kMaxStack));
    if (goods.item && !goods.item->stackable && number > 1)
      count.reject(concat(quote(goods.item->id), " is not stackable"));
    if (count.ok()) goods.count = static_cast<uint32_t>(number);
  }
  return request.ok() ? goods : Goods();
}

std::string give(Scope& scope, const Field& request) {
  const auto [id, item, count] = read_goods(scope, request);
  const Player* player = scope.simulation->find_player(id);
  return to_text(item && (count == 0 || give_items(scope.change, *item, id, count, player ? player->place->id : "")));
}

std::string take(Scope& scope, const Field& request) {
  const auto [player, item, count] = read_goods(scope, request);
  return to_text(item && use_up_items(scope.change, *item, player, count));
}

std::string count(Scope& scope, const Field& request) {
  const Goods goods = read_goods(scope, request);
  return goods.item ? concat(count_of(scope.content, scope.state(), goods.player, goods.item->id)) : "";
}

std::string carries(Scope& scope, const Field& request) {
  const Goods goods = read_goods(scope, request);
  return to_text(goods.item && is_carried(scope.content, scope.state(), goods.player, goods.item->id));
}

std::string equip(Scope& scope, const Field& request) {
  const Goods goods = read_goods(scope, request);
  const bool carried = request["carried"].flag(true);
  if (!request.ok()) return {};
  const Result<> done = equip_item(scope.content, scope.change, *goods.item, goods.player, carried);
  if (!done) request.reject(done.error().message);
  return {};
}

}  // namespace

std::span<const ScriptOperation> player_operations() {
  static constexpr ScriptOperation kAll[] = {{"name", name},
                                             {"present", present},
                                             {"team", team},
                                             {"badge", badge},
                                             {"whereabouts", whereabouts},
                                             {"teleport", teleport},
                                             {"respawn", respawn},
                                             {"push", push},
                                             {"movement", movement},
                                             {"voice", voice},
                                             {"give", give},
                                             {"take", take},
                                             {"count", count},
                                             {"carries", carries},
                                             {"equip", equip}};
  return kAll;
}

}  // namespace dw
