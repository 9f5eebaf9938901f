#include "http/router.h"

#include "core/overloaded.h"
#include "http/access.h"
#include "storage/creator_keys.h"
#include "storage/secrets.h"

namespace dw {
namespace {

HttpResponse wrong_key() {
  return with_header(error_response(401, "the editor key is missing or wrong"), "www-authenticate", "Bearer");
}

bool lacks_key(const Endpoint& route, const Call& call) { return route.access >= Access::Editor && !call.is_owner; }

}  // namespace

void Router::admit(const HttpRequest& head, std::function<void(Admission)> decide) {
  auto match = find_endpoint(head, settings_.editor_key.has_value());
  if (!match) return decide(std::move(match).error());
  const Endpoint& route = *match->route;
  Call& call = match->call;
  if (is_stopping_ && route.path != kLivenessPath) return decide(error_response(503, "the server is stopping"));
  if (head.headers.contains(kRelayHeader) && !head.is_relayed) {
    return decide(error_response(503, "the room's server has changed; try again shortly"));
  }
  if (route.access != Access::Public && is_foreign(head, settings_.allowed_origins)) {
    return decide(error_response(403, concat("pages from ", quote(head.headers.get("origin")), " may not use this ",
                                             "server; to let them, add that origin to DW_ALLOWED_ORIGINS")));
  }
  call.is_owner = route.access >= Access::Editor && is_same_secret(key_borne_by(head), *settings_.editor_key);
  if (!lacks_key(route, call) && (call.room.empty() || !services_.site.rooms().needs_summons(call.room))) {
    return decide(accept(route, std::move(call)));
  }
  openers_.submit([this, &route, asked = std::move(call)] { return look_up(route, asked); },
                  Done<Admission>([decide = std::move(decide)](Result<Admission> admission) {
                    decide(admission ? *std::move(admission) : error_response(admission.error()));
                  }));
}

bool Router::is_own_id(std::string_view id) {
  const Membership* membership = services_.site.membership();
  const auto term = membership ? membership->term().value_or(nullptr) : nullptr;
  return term && is_same_secret(id, term->id());
}

Admission Router::look_up(const Endpoint& route, Call call) {
  if (lacks_key(route, call)) {
    const auto creator = services_.site.stores().keys.find(sha256(key_borne_by(call.request)));
    if (!creator) return error_response(creator.error());
    if (!*creator) return wrong_key();
    if (route.access == Access::Owner) return forbidden("this takes the owner's key, not a creator's");
    call.creator = (*creator)->name;
  }
  if (call.room.empty()) return accept(route, std::move(call));

  const Result<std::optional<Server>> elsewhere = services_.site.rooms().summon(call.room);
  // What is no room may be a preview, which the route knows.
  if (!elsewhere && elsewhere.error().code != ErrorCode::NotFound) return error_response(elsewhere.error());
  if (!elsewhere || !*elsewhere) return accept(route, std::move(call));
  if (call.request.is_relayed) return error_response(503, "the room is moving to another server; try again shortly");
  const Server& holder = **elsewhere;
  return Relayed{holder.id, holder.host, holder.port,
                 [membership = services_.site.membership(), id = holder.id, known_at = now_ms()] {
                   return membership->is_alive(id, known_at);
                 },
                 services_.site.rooms().least_loaded_thread()};
}

Admission Router::accept(const Endpoint& route, Call call) {
  if (route.path == kSocketPath && call.request.is_upgrade()) {
    if (const Result<HostedRoom*> room = services_.site.rooms().find(call.room)) return *room;
  }
  return Accepted{std::min(route.max_body_bytes, settings_.max_body_bytes),
                  [this, &route, call = std::move(call)](std::string body, const Reply& reply) mutable {
                    call.request.body = std::move(body);
                    run(route.handler, std::move(call), reply);
                  }};
}

void Router::run(const Handler& handler, Call call, const Reply& reply) {
  const auto answer_on = [&](WorkQueue& queue, Answer answer) {
    queue.submit([this, answer, taken = std::move(call)] { return answer(services_, taken); },
                 replying<HttpResponse>(reply));
  };
  const auto start_on_worker = [&](Deferred route) {
    const Done<> reply_if_refused = [reply](const Result<>& started) {
      if (!started) reply(error_response(started.error()));
    };
    workers_.submit([this, route, reply, taken = std::move(call)] { return route.start(services_, taken, reply); },
                    reply_if_refused);
  };
  std::visit(Overloaded{[&](Immediate route) { replying<HttpResponse>(reply)(route.answer(services_, call)); },
                        [&](Blocking route) { answer_on(workers_, route.answer); },
                        [&](Importing route) { answer_on(importers_, route.answer); }, start_on_worker},
             handler);
}

}  // namespace dw
