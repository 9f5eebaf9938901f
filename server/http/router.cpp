#include "http/router.h"

#include <algorithm>

#include "content/limits.h"
#include "core/overloaded.h"
#include "http/access.h"

namespace dw {
namespace {

constexpr size_t kMaxSmallBodyBytes = 4096;
constexpr size_t kMaxDraftBodyBytes = kMaxDocumentBytes + kMaxSmallBodyBytes;
/// Three documents, and as much again for the choices.
constexpr size_t kMaxMergeBodyBytes = 4 * kMaxDocumentBytes;

constexpr std::string_view kSocketPath = "/room/:room";

struct Endpoint {
  std::string_view method;
  std::string_view path;
  Access access;
  Handler handler;
  size_t max_body_bytes = kMaxSmallBodyBytes;
};

using enum Access;
constexpr auto kRoutes = std::to_array<Endpoint>({
    {"GET", "/healthz", Public, Immediate{get_liveness}},
    {"GET", "/metrics", Public, Immediate{get_metrics}},
    {"GET", kSocketPath, SameOrigin, Immediate{get_socket_without_upgrade}},
    {"GET", "/api/rooms/:room/health", Public, Immediate{get_room_health}},
    {"POST", "/api/rooms/:room/session", SameOrigin, Deferred{post_session}},
    {"GET", "/api/rooms/:room/world", Public, Blocking{get_head_document}},
    {"GET", "/api/rooms/:room/content/manifest", Public, Blocking{get_head_manifest}},
    {"GET", "/api/rooms/:room/revisions/:hash/world", Public, Blocking{get_revision_document}},
    {"GET", "/api/rooms/:room/revisions/:hash/content", Public, Blocking{get_revision_content}},
    {"GET", "/api/content/:hash", Public, Blocking{get_part}},
    {"GET", "/api/authoring/assets/:hash", Editor, Blocking{get_asset}},
    {"PUT", "/api/authoring/assets/:hash", Editor, Importing{put_asset}, kMaxModelBytes},
    {"GET", "/api/authoring/assets/:hash/cooked", Editor, Blocking{get_cooked_asset}},
    {"GET", "/api/authoring/assets/:hash/facts", Editor, Blocking{get_asset_facts}},
    {"POST", "/api/authoring/imports", Editor, Importing{post_import}, kMaxUploadBytes},
    {"GET", "/api/authoring/draft", Editor, Blocking{get_draft}},
    {"PUT", "/api/authoring/draft", Editor, Deferred{put_draft}, kMaxDraftBodyBytes},
    {"GET", "/api/authoring/draft/head", Editor, Deferred{get_draft_head}},
    {"GET", "/api/authoring/revisions", Editor, Blocking{get_saved_list}},
    {"GET", "/api/authoring/revisions/:revision", Editor, Blocking{get_saved}},
    {"GET", "/api/authoring/revisions/:revision/changes", Editor, Blocking{get_saved_changes}},
    {"POST", "/api/authoring/merge", Editor, Blocking{post_merge}, kMaxMergeBodyBytes},
    {"GET", "/api/authoring/playtests", Editor, Blocking{get_playtests}},
    {"POST", "/api/authoring/playtests", Editor, Blocking{post_playtest}},
    {"POST", "/api/authoring/previews", Editor, Blocking{post_preview}, kMaxDraftBodyBytes},
    {"GET", "/api/authoring/development", Editor, Immediate{get_development}},
    {"POST", "/api/authoring/development", Editor, Deferred{post_development}},
    {"POST", "/api/authoring/development/check", Editor, Deferred{post_development_check}},
    {"GET", "/api/authoring/development/travelers", Editor, Blocking{get_development_travelers}},
});
/// For every path that no route has.
constexpr Endpoint kPages{"GET", "", Public, Blocking{get_page}};

/// What the path gives for the pattern's ":room", ":hash" and ":revision", if it fits.
std::optional<Call> match(std::string_view pattern, std::string_view path) {
  constexpr std::string_view kAlias = "/api/development/";
  if (path.starts_with(kAlias)) return match(pattern, concat("/api/rooms/development/", path.substr(kAlias.size())));

  const std::vector<std::string_view> expected = split(pattern, '/');
  const std::vector<std::string_view> given = split(path, '/');
  if (expected.size() != given.size()) return std::nullopt;
  Call call;
  for (size_t i = 0; i < given.size(); ++i) {
    if (expected[i] == ":room") {
      call.room = percent_decode(given[i]);
    } else if (const auto hash = expected[i] == ":hash" ? Digest::from_hex(given[i]) : std::nullopt) {
      call.hash = *hash;
    } else if (const auto revision = expected[i] == ":revision" ? parse_whole(given[i]) : std::nullopt) {
      call.revision = *revision;
    } else if (expected[i].starts_with(':') || expected[i] != given[i]) {
      return std::nullopt;
    }
  }
  return call;
}

HttpResponse with_header(HttpResponse response, std::string_view name, std::string_view value) {
  response.headers.add(name, value);
  return response;
}

std::expected<const Endpoint*, HttpResponse> find_route(const HttpRequest& request, const WebSettings& settings) {
  const std::string_view method = request.method == "HEAD" ? "GET" : std::string_view(request.method);
  std::string allowed;
  for (const Endpoint& route : kRoutes) {
    if (!match(route.path, request.path())) continue;
    if (route.access == Editor && !settings.editor_key) {
      return std::unexpected(error_response(404, "authoring is off; serve with --editor"));
    }
    if (route.method == method) return &route;
    allowed += concat(allowed.empty() ? "" : ", ", route.method);
  }
  if (!allowed.empty()) {
    return std::unexpected(with_header(error_response(405, concat("this address takes ", allowed)), "allow", allowed));
  }
  if (method == kPages.method) return &kPages;
  return std::unexpected(error_response(404, concat("there is nothing at ", quote(request.path()))));
}

std::optional<HttpResponse> check_access(const HttpRequest& request, Access access, const WebSettings& settings) {
  if (access != Public && is_foreign(request, settings.allowed_origins)) {
    return error_response(403, concat("pages from ", quote(request.headers.get("origin")),
                                      " may not use this server; to let them, add that origin to DW_ALLOWED_ORIGINS"));
  }
  if (access == Editor && !bears_key(request, *settings.editor_key)) {
    return with_header(error_response(401, "the editor key is missing or wrong"), "www-authenticate", "Bearer");
  }
  return std::nullopt;
}

}  // namespace

std::vector<RouteName> list_routes() {
  std::vector<RouteName> names(kRoutes.size());
  std::ranges::transform(kRoutes, names.begin(),
                         [](const Endpoint& route) { return RouteName{route.method, route.path}; });
  return names;
}

std::expected<size_t, HttpResponse> Router::admit(const HttpRequest& head) {
  const Endpoint* route = DW_TRY(find_route(head, settings_));
  if (auto refusal = check_access(head, route->access, settings_)) return std::unexpected(*std::move(refusal));
  return route->max_body_bytes;
}

void Router::handle(HttpRequest request, Reply reply) {
  const Endpoint& route = *find_route(request, settings_).value();
  const auto call = std::make_shared<Call>(match(route.path, request.path()).value_or(Call{}));
  call->request = std::move(request);
  with_room_awake(call->room,
                  [this, &route, call, reply = std::move(reply)] { run(route.handler, std::move(*call), reply); });
}

void Router::find_socket_host(const HttpRequest& request, std::function<void(PeerHost*)> found) {
  const std::optional<Call> call = match(kSocketPath, request.path());
  if (!call) return found(nullptr);
  with_room_awake(call->room, [this, room = call->room, found = std::move(found)] {
    found(services_.site.rooms().find(room).value_or(nullptr));
  });
}

void Router::with_room_awake(const std::string& room, const std::function<void()>& next) {
  Rooms& rooms = services_.site.rooms();
  if (!rooms.is_dormant(room)) return next();
  const auto wake = [&rooms, room]() -> Result<> { return rooms.wake(room), Result<>(); };
  // If the workers are too busy, the route finds the room still dormant, and says so.
  workers_.submit(wake, Done<>([next](const Result<>&) { next(); }));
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
