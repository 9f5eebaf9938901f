#include "http/endpoints.h"

#include "core/limits.h"
#include "http/transport/listener.h"

namespace dw {
namespace {

constexpr size_t kMaxDraftBodyBytes = kMaxDocumentBytes + kMaxSmallBodyBytes;
/// Three documents, and as much again for the choices.
constexpr size_t kMaxMergeBodyBytes = 4 * kMaxDocumentBytes;

using enum Access;
constexpr auto kRoutes = std::to_array<Endpoint>({
    {"GET", kLivenessPath, Public, Immediate{get_liveness}},
    {"GET", kReadinessPath, Public, Blocking{get_readiness}},
    {"GET", kMetricsPath, Monitor, Immediate{get_metrics}},
    {"GET", "/api/site", Public, Immediate{get_site}},
    {"GET", kSocketPath, SameOrigin, Immediate{get_socket_without_upgrade}},
    {"GET", kVoiceSocketPath, SameOrigin, Immediate{get_socket_without_upgrade}},
    {"GET", "/api/rooms/:room/health", Public, Immediate{get_room_health}},
    {"POST", "/api/rooms/:room/session", SameOrigin, Deferred{post_session}},
    {"POST", "/api/rooms/:room/seat", SameOrigin, Blocking{post_seat}},
    {"GET", "/api/rooms/:room/world", Public, Deferred{get_head_document}},
    {"GET", "/api/rooms/:room/content/manifest", Public, Deferred{get_head_manifest}},
    {"GET", "/api/rooms/:room/revisions/:hash/world", Public, Deferred{get_revision_document}},
    {"GET", "/api/rooms/:room/revisions/:hash/content", Public, Deferred{get_revision_content}},
    {"GET", "/api/content/:hash", Public, Deferred{get_part}},
    {"GET", "/api/authoring/assets/:hash", Editor, Blocking{get_asset}},
    {"PUT", "/api/authoring/assets/:hash", Editor, Importing{put_asset}, kMaxAssetBytes},
    {"GET", "/api/authoring/assets/:hash/cooked", Editor, Blocking{get_cooked_asset}},
    {"GET", "/api/authoring/assets/:hash/facts", Editor, Blocking{get_asset_facts}},
    {"POST", "/api/authoring/imports", Editor, Importing{post_import}, kMaxUploadBytes},
    {"GET", "/api/authoring/draft", Editor, Blocking{get_draft}},
    {"PUT", "/api/authoring/draft", Editor, Deferred{put_draft}, kMaxDraftBodyBytes},
    {"GET", "/api/authoring/draft/head", Editor, Deferred{get_draft_head}},
    {"GET", "/api/authoring/revisions", Editor, Blocking{get_saved_list}},
    {"GET", "/api/authoring/revisions/:number", Editor, Blocking{get_saved}},
    {"GET", "/api/authoring/revisions/:number/changes", Editor, Blocking{get_saved_changes}},
    {"POST", "/api/authoring/merge", Editor, Blocking{post_merge}, kMaxMergeBodyBytes},
    {"POST", "/api/authoring/pulls", Editor, Blocking{post_pull}, kMaxDraftBodyBytes},
    {"POST", "/api/authoring/zip", Editor, Importing{post_zip}, kMaxDraftBodyBytes},
    {"POST", "/api/authoring/unzip", Editor, Importing{post_unzip}, kMaxUploadBytes},
    {"GET", "/api/authoring/playtests", Editor, Blocking{get_playtests}},
    {"POST", "/api/authoring/playtests", Editor, Blocking{post_playtest}},
    {"DELETE", "/api/authoring/playtests/:room", Owner, Blocking{delete_playtest}},
    {"POST", "/api/authoring/previews", Editor, Blocking{post_preview}, kMaxDraftBodyBytes},
    {"GET", "/api/authoring/development", Editor, Blocking{get_development}},
    {"POST", "/api/authoring/development", Editor, Deferred{post_development}},
    {"POST", "/api/authoring/development/file", Editor, Applying{post_development_file}, kMaxDraftBodyBytes},
    {"POST", "/api/authoring/development/check", Editor, Deferred{post_development_check}},
    {"POST", "/api/authoring/development/invitation", Editor, Blocking{post_development_invitation}},
    {"GET", "/api/authoring/development/travelers", Editor, Blocking{get_development_travelers}},
    {"GET", "/api/authoring/rooms", Editor, Blocking{get_rooms}},
    {"POST", "/api/authoring/rooms", Editor, Blocking{post_room}},
    {"GET", "/api/authoring/rooms/:room", Editor, Blocking{get_room}},
    {"GET", "/api/authoring/rooms/:room/state", Editor, Blocking{get_script_state}},
    {"GET", "/api/authoring/rooms/:room/log", Editor, Blocking{get_script_log}},
    {"PATCH", "/api/authoring/rooms/:room", Owner, Blocking{patch_room}},
    {"DELETE", "/api/authoring/rooms/:room", Owner, Blocking{delete_room}},
    {"POST", "/api/authoring/rooms/:room/invitations", Editor, Blocking{post_invitation}},
    {"DELETE", "/api/authoring/rooms/:room/invitations/:id", Editor, Blocking{delete_invitation}},
    {"PATCH", "/api/authoring/rooms/:room/players/:number", Owner, Blocking{patch_player}},
    {"POST", "/api/authoring/rooms/:room/players/:number/kick", Owner, Blocking{post_kick}},
    {"GET", "/api/authoring/keyholder", Keyholder, Immediate{get_keyholder}},
    {"GET", "/api/authoring/keys", Owner, Blocking{get_keys}},
    {"POST", "/api/authoring/keys", Owner, Blocking{post_key}},
    {"DELETE", "/api/authoring/keys/:id", Owner, Blocking{delete_key}},
});
/// For every path that no route has.
constexpr Endpoint kPages{"GET", "", Public, Deferred{get_page}};

/// Says whether one piece of a path fits, and notes what it stands for.
bool take_piece(std::string_view expected, std::string_view given, Call& call) {
  if (expected == ":room" || expected == ":id") {
    std::string& name = expected == ":room" ? call.room : call.id;
    name = percent_decode(given);
    return !name.empty() && is_printable(name);
  }
  if (expected == ":hash")
    return Digest::from_hex(given).transform([&](const Digest& hash) { return call.hash = hash; }).has_value();
  if (expected == ":number")
    return parse_whole(given).transform([&](uint64_t number) { return call.number = number; }).has_value();
  return expected == given;
}

std::optional<Call> match(std::string_view pattern, std::string_view path) {
  constexpr std::string_view kAlias = "/api/development/";
  if (path.starts_with(kAlias)) return match(pattern, concat("/api/rooms/development/", path.substr(kAlias.size())));

  constexpr std::string_view kOfWorld = "/api/authoring/worlds/";
  if (const size_t end = path.find('/', kOfWorld.size()); path.starts_with(kOfWorld) && end != std::string_view::npos) {
    const std::string world = percent_decode(path.substr(kOfWorld.size(), end - kOfWorld.size()));
    const std::string rest = concat("/api/authoring", path.substr(end));
    std::optional<Call> call = rest.starts_with(kOfWorld) ? std::nullopt : match(pattern, rest);
    if (!call || world.empty() || !is_printable(world)) return std::nullopt;
    call->world_id = world;
    return call;
  }
  const std::vector<std::string_view> expected = split(pattern, '/');
  const std::vector<std::string_view> given = split(path, '/');
  if (expected.size() != given.size()) return std::nullopt;
  Call call;
  for (size_t i = 0; i < given.size(); ++i) {
    if (!take_piece(expected[i], given[i], call)) return std::nullopt;
  }
  return call;
}

}  // namespace

std::span<const Endpoint> all_endpoints() {
  static const std::vector<Endpoint> all = [] {
    std::vector<Endpoint> joined(kRoutes.begin(), kRoutes.end());
    for (const auto part : {world_endpoints(), release_endpoints(), account_endpoints(), oversight_endpoints(),
                            avatar_endpoints(), safety_endpoints()})
      joined.insert(joined.end(), part.begin(), part.end());
    return joined;
  }();
  return all;
}

std::expected<Match, HttpResponse> find_endpoint(const HttpRequest& head, bool has_editor) {
  const std::string_view method = head.method == "HEAD" ? "GET" : std::string_view(head.method);
  std::string allowed;
  for (const Endpoint& route : all_endpoints()) {
    std::optional<Call> call = match(route.path, head.path());
    if (!call) continue;
    if (route.access >= Keyholder && !has_editor) {
      return std::unexpected(error_response(404, "authoring is off; serve with --editor"));
    }
    call->request = head;
    if (route.method == method) return Match{&route, *std::move(call)};
    allowed += concat(allowed.empty() ? "" : ", ", route.method);
  }
  if (!allowed.empty()) {
    return std::unexpected(with_header(error_response(405, concat("this address takes ", allowed)), "allow", allowed));
  }
  if (method == kPages.method) return Match{&kPages, {.request = head}};
  return std::unexpected(error_response(404, concat("there is nothing at ", quote(head.path()))));
}

}  // namespace dw
