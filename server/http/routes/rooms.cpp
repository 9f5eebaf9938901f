// The way into a room.

#include "base/secrets.h"
#include "hosting/oversight/bans.h"
#include "hosting/rooms/seating.h"
#include "http/access.h"
#include "http/route.h"
#include "reflect/json.h"

namespace dw {
namespace {

constexpr size_t kTokenBytes = 32;

HttpResponse describe(const Session& session, const HttpRequest& request, std::string_view site) {
  const json::object body{{"token", session.token}, {"player", std::to_underlying(session.player)}, {"site", site}};
  return with_header(json_response(body), "set-cookie", cookie_for(request, session.token));
}

}  // namespace

Caller caller_of(const Call& call) {
  return {call.request.client, call.request.query("invite"), tokens_borne_by(call.request), call.has_key()};
}

Result<HttpResponse> get_site(const Services& services, const Call&) {
  return json_response(json::object{{"id", services.settings.site_id}, {"world", services.site.worlds().first().id()}});
}

Result<HttpResponse> get_room_health(const Services& services, const Call& call) {
  const RoomStatus status = DW_TRY(services.site.rooms().find(call.room))->status();
  if (!status.world) return fail(ErrorCode::Unavailable, kRoomIsOpening);
  const RoomHealth& health = status.health;
  if (health.latched) {
    return fail(ErrorCode::Unavailable, "the room is closed until the server restarts: ", *health.latched);
  }
  return json_response(json::object{{"status", "ok"},
                                    {"revision", health.head.revision},
                                    {"hash", health.head.document.hex()},
                                    {"contentHash", health.head.content.hex()},
                                    {"epoch", health.epoch},
                                    {"tick", health.tick},
                                    {"travelers", health.travelers}});
}

Result<> post_session(const Services& services, const Call& call, const Reply& reply) {
  HostedRoom* room = DW_TRY(services.site.rooms().find(call.room));
  RoomAccess& room_access = services.site.room_access();
  const HttpRequest& request = call.request;
  const Caller caller = caller_of(call);
  const std::string& site = services.settings.site_id;
  Sql& sql = services.site.stores().sql;

  // Only on request, or a script that keeps cookies would get the same player each time.
  std::optional<Session> known;
  if (request.query("resume") == "1")
    known = DW_TRY(room_access.resume_session(call.room, caller, request.query("join") != "0"));
  const std::optional<Identity> identity = known.transform([](const Session& each) { return each.holder.identity; });
  if (identity || !caller.has_key) DW_TRY(check_not_banned(sql, identity, request.client));
  if (!(known && known->holder.has_account) && DW_TRY(takes_only_accounts(sql, call.room)))
    return reply(account_required()), Result<>();
  if (known && known->player != PlayerId{}) return reply(describe(*known, request, site)), Result<>();

  if (!services.sessions.take(request.client, now_ms())) {
    reply(too_many(concat("more than ", services.settings.sessions_per_minute,
                          " players a minute are joining from your address")));
    return {};
  }
  DW_TRY(room_access.check_newcomer(call.room, caller));
  const std::string token = known ? known->token : random_hex(kTokenBytes);
  const Newcomer newcomer{identity.value_or(sha256(token)), hash_address(call.room, request.client),
                          !DW_TRY(room_access.is_invited(call.room, caller))};
  room->open_session(newcomer, [token, request, site, reply](const Result<PlayerId>& player) {
    // Whatever the room's reason, it is not the request's fault.
    reply(player ? describe({.token = token, .player = *player}, request, site)
                 : error_response(503, player.error().message));
  });
  return {};
}

Result<HttpResponse> post_seat(const Services& services, const Call& call) {
  const Stores& stores = services.site.stores();
  const std::optional<TokenHolder> holder = DW_TRY(Identities(stores.sql).first_known(tokens_borne_by(call.request)));
  const auto identity = holder.transform([](const TokenHolder& known) { return known.identity; });
  return json_response(json::object{{"room", DW_TRY(find_seat(stores, services.site.rooms(), call.room, identity))}});
}

Result<HttpResponse> get_socket_without_upgrade(const Services& services, const Call& call) {
  std::ignore = DW_TRY(services.site.rooms().find(call.room));
  return with_header(
      error_response(426, "this address takes a WebSocket. A proxy on the way must pass the Upgrade header on"),
      "upgrade", "websocket");
}

}  // namespace dw
