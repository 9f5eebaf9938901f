#include "http/router.h"

#include <variant>

#include "content/limits.h"
#include "core/overloaded.h"
#include "http/access.h"

namespace dw {
namespace {

constexpr size_t kMaxSmallBodyBytes = 4096;
constexpr size_t kMaxDraftBodyBytes = kMaxDocumentBytes + kMaxSmallBodyBytes;

constexpr std::string_view kSocketPath = "/room/:room";

struct Endpoint {
  std::string_view method;
  std::string_view path;
  Access access;
  std::variant<Immediate, Blocking, Deferred> handler;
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
    {"PUT", "/api/authoring/assets/:hash", Editor, Blocking{put_asset}, kMaxModelBytes},
    {"GET", "/api/authoring/draft", Editor, Blocking{get_draft}},
    {"PUT", "/api/authoring/draft", Editor, Deferred{put_draft}, kMaxDraftBodyBytes},
    {"GET", "/api/authoring/development", Editor, Immediate{get_development}},
    {"POST", "/api/authoring/development", Editor, Deferred{post_development}},
});
/// For every path that no route has.
constexpr Endpoint kPages{"GET", "", Public, Blocking{get_page}};

/// What the path gives for the pattern's ":room" and ":hash", if it fits.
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
    } else if (expected[i] == ":hash" || expected[i] != given[i]) {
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

std::expected<size_t, HttpResponse> Router::admit(const HttpRequest& head) {
  const Endpoint* route = DW_TRY(find_route(head, settings_));
  if (auto refusal = check_access(head, route->access, settings_)) return std::unexpected(*std::move(refusal));
  return route->max_body_bytes;
}

void Router::handle(HttpRequest request, Reply reply) {
  const Endpoint& route = *find_route(request, settings_).value();
  Call call = match(route.path, request.path()).value_or(Call{});
  call.request = std::move(request);

  const auto answer_now = [&](Immediate handler) { replying<HttpResponse>(reply)(handler.answer(services_, call)); };
  const auto answer_on_worker = [&](Blocking handler) {
    workers_.submit([this, handler, taken = std::move(call)] { return handler.answer(services_, taken); },
                    replying<HttpResponse>(reply));
  };
  const auto start_on_worker = [&](Deferred handler) {
    const Done<> reply_if_refused = [reply](const Result<>& started) {
      if (!started) reply(error_response(started.error()));
    };
    workers_.submit([this, handler, reply, taken = std::move(call)] { return handler.start(services_, taken, reply); },
                    reply_if_refused);
  };
  std::visit(Overloaded{answer_now, answer_on_worker, start_on_worker}, route.handler);
}

PeerHost* Router::find_socket_host(const HttpRequest& request) {
  const std::optional<Call> call = match(kSocketPath, request.path());
  return call ? services_.site.rooms().find(call->room).value_or(nullptr) : nullptr;
}

}  // namespace dw
