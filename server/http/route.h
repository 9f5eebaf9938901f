#pragma once

#include <variant>

#include "hosting/site.h"
#include "http/downloads.h"
#include "http/responses.h"
#include "http/transport/addresses.h"

namespace dw {

struct WebSettings {
  /// The built pages.
  Path pages;
  /// Without one there is no atelier, and no authoring route.
  std::optional<std::string> editor_key;
  /// Takes only the metrics. Empty for none.
  std::string metrics_key;
  /// Separated by commas.
  std::string allowed_origins;
  /// For a server on loopback, the names that it answers to besides loopback's own.
  std::optional<std::vector<std::string>> own_hosts;
  /// What a proxy puts before each route, such as "/game".
  std::string root;
  std::string site_id;
  /// Below each route's own limit.
  size_t max_body_bytes = kMaxUploadBytes;
  /// New ones, from one address.
  uint32_t sessions_per_minute = 300;
};

/// What routes work with.
struct Services {
  Site& site;
  const WebSettings& settings;
  Downloads& downloads;
  AddressRates& sessions;
};

/// A request that matched a route and passed its checks.
struct Call {
  HttpRequest request;
  /// What stood for ":room", ":id", ":hash" and ":number" in the route's path.
  std::string room;
  std::string id;
  Digest hash;
  uint64_t number = 0;
  /// It bears the server's own key, or else the key of the creator with this name.
  bool is_owner = false;
  std::string creator;
  /// The id of that creator's key, or kOwnerMaker.
  std::string key_id{kOwnerMaker};

  bool has_key() const { return is_owner || !creator.empty(); }
};

enum class Access {
  Public,
  /// Refused to other sites' pages.
  SameOrigin,
  /// From elsewhere it takes a key, which may be the one for metrics.
  Monitor,
  /// As SameOrigin, and it takes the owner's key or a creator's.
  Editor,
  Owner,
};

using Answer = Result<HttpResponse> (*)(const Services&, const Call&);

/// Answers on the listener's thread, so it must not block.
struct Immediate {
  Answer answer;
};
/// Answers on a worker. Creators' routes have workers of their own.
struct Blocking {
  Answer answer;
};
/// Answers on a worker for imports, which may take minutes.
struct Importing {
  Answer answer;
};
/// Answers on a worker for applies, which wait for a room's players.
struct Applying {
  Answer answer;
};
/// Starts on a worker, and replies when a room or the commit queue has done its part. An error is the answer instead.
struct Deferred {
  Result<> (*start)(const Services&, const Call&, const Reply&);
};
using Handler = std::variant<Immediate, Blocking, Importing, Applying, Deferred>;

// room_routes.cpp
Result<HttpResponse> get_site(const Services& services, const Call& call);
Result<HttpResponse> get_room_health(const Services& services, const Call& call);
Result<> post_session(const Services& services, const Call& call, const Reply& reply);
Result<HttpResponse> get_socket_without_upgrade(const Services& services, const Call& call);
Caller caller_of(const Call& call);

// world_routes.cpp
Result<> get_head_document(const Services& services, const Call& call, const Reply& reply);
Result<> get_head_manifest(const Services& services, const Call& call, const Reply& reply);
Result<> get_revision_document(const Services& services, const Call& call, const Reply& reply);
Result<> get_revision_content(const Services& services, const Call& call, const Reply& reply);
Result<> get_part(const Services& services, const Call& call, const Reply& reply);

// draft_routes.cpp
Result<HttpResponse> get_draft(const Services& services, const Call& call);
Result<> put_draft(const Services& services, const Call& call, const Reply& reply);
Result<> get_draft_head(const Services& services, const Call& call, const Reply& reply);
Result<HttpResponse> get_saved_list(const Services& services, const Call& call);
Result<HttpResponse> get_saved(const Services& services, const Call& call);

// comparing_routes.cpp
Result<HttpResponse> get_saved_changes(const Services& services, const Call& call);
Result<HttpResponse> post_merge(const Services& services, const Call& call);

// model_routes.cpp
Result<HttpResponse> get_asset(const Services& services, const Call& call);
Result<HttpResponse> put_asset(const Services& services, const Call& call);
Result<HttpResponse> get_cooked_asset(const Services& services, const Call& call);
Result<HttpResponse> get_asset_facts(const Services& services, const Call& call);
Result<HttpResponse> post_import(const Services& services, const Call& call);

// file_routes.cpp
Result<HttpResponse> post_development_file(const Services& services, const Call& call);
Result<HttpResponse> post_pull(const Services& services, const Call& call);
Result<HttpResponse> post_zip(const Services& services, const Call& call);
Result<HttpResponse> post_unzip(const Services& services, const Call& call);

// sharing_routes.cpp
Result<HttpResponse> delete_playtest(const Services& services, const Call& call);
Result<HttpResponse> get_playtests(const Services& services, const Call& call);
Result<HttpResponse> post_playtest(const Services& services, const Call& call);
Result<HttpResponse> post_preview(const Services& services, const Call& call);

// development_routes.cpp
Result<HttpResponse> get_development(const Services& services, const Call& call);
Result<> post_development(const Services& services, const Call& call, const Reply& reply);
Result<> post_development_check(const Services& services, const Call& call, const Reply& reply);
Result<HttpResponse> post_development_invitation(const Services& services, const Call& call);
Result<HttpResponse> get_development_travelers(const Services& services, const Call& call);

// routes/scripts.cpp
Result<HttpResponse> get_script_state(const Services& services, const Call& call);
Result<HttpResponse> get_script_log(const Services& services, const Call& call);

// keeping_routes.cpp
Result<HttpResponse> get_rooms(const Services& services, const Call& call);
Result<HttpResponse> post_room(const Services& services, const Call& call);
Result<HttpResponse> get_room(const Services& services, const Call& call);
Result<HttpResponse> patch_room(const Services& services, const Call& call);
Result<HttpResponse> delete_room(const Services& services, const Call& call);
Result<HttpResponse> post_invitation(const Services& services, const Call& call);
Result<HttpResponse> delete_invitation(const Services& services, const Call& call);
Result<HttpResponse> post_kick(const Services& services, const Call& call);
Result<HttpResponse> patch_player(const Services& services, const Call& call);

// key_routes.cpp
Result<HttpResponse> get_keyholder(const Services& services, const Call& call);
Result<HttpResponse> get_keys(const Services& services, const Call& call);
Result<HttpResponse> post_key(const Services& services, const Call& call);
Result<HttpResponse> delete_key(const Services& services, const Call& call);

// monitoring_routes.cpp
Result<HttpResponse> get_readiness(const Services& services, const Call& call);
Result<HttpResponse> get_liveness(const Services& services, const Call& call);
Result<HttpResponse> get_metrics(const Services& services, const Call& call);

// page_routes.cpp
Result<> get_page(const Services& services, const Call& call, const Reply& reply);

}  // namespace dw
