#include "http/router.h"

#include <boost/property_tree/detail/xml_parser_utils.hpp>

#include "base/secrets.h"
#include "core/overloaded.h"
#include "http/access.h"
#include "http/callers.h"
#include "http/responses.h"
#include "http/transport/message.h"
#include "reflect/json.h"
#include "storage/sql/worlds/creator_keys.h"

namespace dw {
namespace {

constexpr std::string_view kHead = R"(<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Darkwind</title>
<style>
body { max-width: 32rem; margin: 20vh auto; padding: 0 1.5rem; overflow-wrap: anywhere }
body { background: #101224; color: #f4efe6; font: 1rem / 1.5 system-ui, sans-serif }
p::first-letter { text-transform: uppercase }
a { color: #f4c276 }
</style>)";

std::string as_html(std::string_view text) {
  return boost::property_tree::xml_parser::encode_char_entities(std::string(text));
}

/// Turns an error into a page, if a person's browser asked for one. The routes that scripts use keep their JSON.
/// `root` is what a proxy puts before each route.
HttpResponse as_page_if_wanted(const HttpRequest& request, HttpResponse response, std::string_view root) {
  const bool wants_page =
      request.headers.get("accept").starts_with("text/html") && !request.path().starts_with("/api/");
  if (response.status < 400 || !wants_page) return response;
  const Result<json::value> body = parse_json(response.text());
  if (!body) return response;

  const bool is_missing = response.status == 404;
  HttpResponse page =
      text_response("text/html; charset=utf-8",
                    concat(kHead, "<h1>", is_missing ? "There is no such page" : "This page cannot be shown",
                           "</h1><p>", as_html(body->at_pointer("/error/message").get_string()), ".</p>",
                           is_missing ? concat("<a href=\"", as_html(root), "/\">Go to the game</a>") : ""));
  page.status = response.status;
  return with_header(std::move(page), "content-security-policy", "default-src 'none'; style-src 'unsafe-inline'");
}

HttpResponse wrong_key(const Endpoint& route) {
  const char* message =
      route.access == Access::Monitor
          ? "from elsewhere, the metrics take \"Authorization: Bearer KEY\", with --metrics-key or an editor key"
          : "the editor key is missing or wrong";
  return with_header(error_response(401, message), "www-authenticate", "Bearer");
}

bool opens_socket(const Endpoint& route, const Call& call) {
  return (route.path == kSocketPath || route.path == kVoiceSocketPath) && call.request.is_upgrade();
}

/// What takes a single worker between all who ask for it: each of the creators' routes, and each file.
std::string lane_of(const Endpoint& route, const Call& call) {
  if (route.access >= Access::Keyholder) return concat(route.method, route.path);
  if (route.access == Access::SameOrigin) return "";
  return call.room.empty() ? std::string(call.request.path()) : "";
}

}  // namespace

void Router::admit(const HttpRequest& head, std::function<void(Admission)> decide) {
  // Otherwise any page could reach this server by pointing a name of its own at loopback.
  if (const std::string host = host_asked_by(head); settings_.own_hosts && !head.is_relayed &&
                                                    !is_loopback_name(host) &&
                                                    !std::ranges::contains(*settings_.own_hosts, host)) {
    const std::string message = concat("this server does not answer to the name ", quote(host),
                                       "; if a proxy serves it there, give that address with --public-url");
    return decide(as_page_if_wanted(head, foreign_host(message), settings_.root));
  }
  auto match = find_endpoint(head, settings_.editor_key.has_value());
  if (!match) return decide(std::move(match).error());
  const Endpoint& route = *match->route;
  Call& call = match->call;
  if (std::optional<HttpResponse> refusal = find_refusal(route, head)) return decide(*std::move(refusal));

  call.is_owner = settings_.editor_key && is_same_secret(key_borne_by(head), *settings_.editor_key);
  if (route.access >= Access::Keyholder && call.world_id.empty())
    enter_world(route, call, services_.site.worlds().first());
  const bool is_asleep = !call.room.empty() && services_.site.rooms().needs_summons(call.room);
  // Which world a room is of, only storage knows.
  const bool is_plain = call.world_id.empty() && route.access != Access::Moderator &&
                        (call.room.empty() || (route.access < Access::Keyholder && !may_be_creator(call)) ||
                         (call.is_owner && is_standing(call.room)));
  if (!is_asleep && is_plain && !lacks_key(route, call)) {
    return decide(accept(route, std::move(call)));
  }
  // Those who wait for a room to open take one thread between them.
  std::string lane = is_asleep ? call.room : "";
  openers_.submit([this, &route, asked = std::move(call)] { return look_up(route, asked); },
                  Done<Admission>([decide = std::move(decide)](Result<Admission> admission) {
                    decide(admission ? *std::move(admission) : error_response(admission.error()));
                  }),
                  std::move(lane));
}

std::optional<HttpResponse> Router::find_refusal(const Endpoint& route, const HttpRequest& head) const {
  if (is_stopping_ && route.path != kLivenessPath) return error_response(503, "the server is stopping");
  if (head.headers.contains(kRelayHeader) && !head.is_relayed) {
    return error_response(503, "the room's server has changed; try again shortly");
  }
  if (route.access == Access::Public || !is_foreign(head, settings_.allowed_origins)) return std::nullopt;
  return error_response(403, concat("pages from ", quote(head.headers.get("origin")), " may not use this ",
                                    "server; to let them, add that origin to DW_ALLOWED_ORIGINS"));
}

bool Router::lacks_key(const Endpoint& route, const Call& call) const {
  if (route.access < Access::Monitor || call.has_key()) return false;
  if (route.access != Access::Monitor) return true;
  const std::string& key = settings_.metrics_key;
  return !call.request.client.empty() && (key.empty() || !is_same_secret(key_borne_by(call.request), key));
}

bool Router::may_be_creator(const Call& call) const {
  return settings_.editor_key && !call.is_owner && !key_borne_by(call.request).empty();
}

bool Router::is_own_id(std::string_view id) {
  const Membership* membership = services_.site.membership();
  const auto lease = membership ? membership->lease().value_or(nullptr) : nullptr;
  return lease && is_same_secret(id, lease->id());
}

Admission Router::look_up(const Endpoint& route, Call call) {
  std::optional<CreatorKey> key;
  if (may_be_creator(call)) {
    const auto found = services_.site.stores().keys.find(sha256(key_borne_by(call.request)));
    if (!found) return error_response(found.error());
    key = *found;
    if (key) std::tie(call.creator, call.key_id) = std::tie(key->name, key->id);
  }
  if (lacks_key(route, call)) return wrong_key(route);
  if (const Result<> admitted = check_caller(services_.site, route, key, call); !admitted)
    return error_response(admitted.error());

  if (call.room.empty()) return accept(route, std::move(call));

  const Result<std::optional<Server>> elsewhere = services_.site.rooms().summon(call.room);
  // What is no room may be a preview, which the route knows.
  if (!elsewhere && elsewhere.error().code != ErrorCode::NotFound) return error_response(elsewhere.error());
  if (!elsewhere || !*elsewhere) return accept(route, std::move(call));
  if (call.request.is_relayed) return error_response(503, "the room is moving to another server; try again shortly");
  const Server& holder = **elsewhere;
  Rooms& rooms = services_.site.rooms();
  return Relayed{holder.id,
                 holder.host,
                 holder.port,
                 [membership = services_.site.membership(), id = holder.id, known_at = now_ms()] {
                   return membership->is_alive(id, known_at);
                 },
                 route.path == kVoiceSocketPath ? rooms.least_loaded_voice_thread() : rooms.least_loaded_thread(),
                 opens_socket(route, call)};
}

Admission Router::accept(const Endpoint& route, Call call) {
  if (opens_socket(route, call)) {
    if (const Result<HostedRoom*> room = services_.site.rooms().find(call.room))
      return route.path == kSocketPath ? Admission(*room) : Admission(&(*room)->voice());
  }
  if (std::holds_alternative<Fitting>(route.handler)) {
    if (!fitting_rates_.take(call.request.client, now_ms()))
      return too_many(concat("more than ", kFittingsPerMinute, " avatars a minute are coming from your address"));
    if (std::cmp_greater(fittings_.use_count(), kMaxFittings))
      return error_response(503, "too many avatars are being uploaded; try again in a moment");
    call.ticket = fittings_;
  }
  return Accepted{std::min(route.max_body_bytes, settings_.max_body_bytes),
                  [this, &route, call = std::move(call)](std::string body, const Reply& reply) mutable {
                    call.request.body = std::move(body);
                    if (!route.path.empty()) return run(route, std::move(call), reply);
                    const Reply as_page = [this, reply, request = call.request](HttpResponse response) {
                      reply(as_page_if_wanted(request, std::move(response), settings_.root));
                    };
                    run(route, std::move(call), as_page);
                  }};
}

void Router::run(const Endpoint& route, Call call, const Reply& reply) {
  WorkQueue& workers = route.access >= Access::Keyholder ? creators_ : workers_;
  const std::string lane = lane_of(route, call);
  const auto answer_on = [&](WorkQueue& queue, Answer answer, const std::string& in_lane) {
    queue.submit([this, answer, taken = std::move(call)] { return answer(services_, taken); },
                 replying<HttpResponse>(reply), in_lane);
  };
  const auto start_on_worker = [&](Deferred handler) {
    const Done<> reply_if_refused = [reply](const Result<>& started) {
      if (!started) reply(error_response(started.error()));
    };
    workers.submit([this, handler, reply, taken = std::move(call)] { return handler.start(services_, taken, reply); },
                   reply_if_refused, lane);
  };
  std::visit(Overloaded{[&](Immediate handler) { replying<HttpResponse>(reply)(handler.answer(services_, call)); },
                        [&](Blocking handler) { answer_on(workers, handler.answer, lane); },
                        [&](Importing handler) { answer_on(importers_, handler.answer, ""); },
                        [&](Fitting handler) { answer_on(fitters_, handler.answer, ""); },
                        [&](Applying handler) { answer_on(appliers_, handler.answer, ""); },
                        [&](Hashing handler) { answer_on(hashers_, handler.answer, ""); }, start_on_worker},
             route.handler);
}

}  // namespace dw
