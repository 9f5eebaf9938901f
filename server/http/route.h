#pragma once

#include <variant>

#include "accounts/accounts.h"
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
  /// The origins whose pages may have the game in a frame.
  std::vector<std::string> embed_origins{};
  /// Has a folder for each game that a new world can begin as.
  Path templates{};
  AccountSettings accounts{};
  /// For all the avatars that players upload.
  uint64_t avatar_bytes = uint64_t{2} << 30;
};

/// Blocks and reports, from one address.
inline constexpr uint32_t kComplaintsPerMinute = 30;

/// What routes work with.
struct Services {
  Site& site;
  const WebSettings& settings;
  Downloads& downloads;
  AddressRates& sessions;
  AddressRates& complaints;
  Accounts& accounts;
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

  /// The name of the account, on a moderator's route that it has no key for.
  std::string moderator;

  /// What the path calls the world, if it names one.
  std::string world_id;
  /// On a route that takes a key or a moderator: its room's, or the one that it names, or the first.
  HostedWorld* world = nullptr;
  /// Counts it among the fittings, for as long as it lasts.
  std::shared_ptr<const void> ticket{};

  bool has_key() const { return is_owner || !creator.empty(); }
};

enum class Access {
  Public,
  /// Refused to other sites' pages.
  SameOrigin,
  /// As SameOrigin, and it takes a moderator's token or the owner's key.
  Moderator,
  /// From elsewhere it takes a key, which may be the one for metrics.
  Monitor,
  /// As SameOrigin, and it takes the owner's key or any creator's. Its world is the creator's own.
  Keyholder,
  /// The same, but a creator's must be for that world.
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
/// Answers on a worker for what players upload, which creators must not wait for. Few are read at once.
struct Fitting {
  Answer answer;
};

/// Answers on a worker for applies, which wait for a room's players.
struct Applying {
  Answer answer;
};
/// Answers on a worker for hashing passwords and calling their providers, which others must not wait for.
struct Hashing {
  Answer answer;
};
/// Starts on a worker, and replies when a room or the commit queue has done its part. An error is the answer instead.
struct Deferred {
  Result<> (*start)(const Services&, const Call&, const Reply&);
};
using Handler = std::variant<Immediate, Blocking, Importing, Fitting, Applying, Hashing, Deferred>;

/// From the origin's root. The first world's is the root itself.
std::string link_to_world(const Services& services, const HostedWorld& world);

/// For the audit log, with who the caller is, and its world.
AuditEntry audit_entry(const Call& call, std::string_view action, std::string_view subject,
                       std::string_view detail = {});
/// Adds that.
Result<> audit(const Services& services, const Call& call, std::string_view action, std::string_view subject,
               std::string_view detail = {});

// routes/rooms.cpp
Result<HttpResponse> get_site(const Services& services, const Call& call);
Result<HttpResponse> get_room_health(const Services& services, const Call& call);
Result<> post_session(const Services& services, const Call& call, const Reply& reply);
Result<HttpResponse> get_socket_without_upgrade(const Services& services, const Call& call);
Result<HttpResponse> post_seat(const Services& services, const Call& call);
Caller caller_of(const Call& call);

// routes/content.cpp
Result<> get_head_document(const Services& services, const Call& call, const Reply& reply);
Result<> get_head_manifest(const Services& services, const Call& call, const Reply& reply);
Result<> get_revision_document(const Services& services, const Call& call, const Reply& reply);
Result<> get_revision_content(const Services& services, const Call& call, const Reply& reply);
Result<> get_part(const Services& services, const Call& call, const Reply& reply);

// routes/draft.cpp
Result<HttpResponse> get_draft(const Services& services, const Call& call);
Result<> put_draft(const Services& services, const Call& call, const Reply& reply);
Result<> get_draft_head(const Services& services, const Call& call, const Reply& reply);
Result<HttpResponse> get_saved_list(const Services& services, const Call& call);
Result<HttpResponse> get_saved(const Services& services, const Call& call);

// routes/comparing.cpp
Result<HttpResponse> get_saved_changes(const Services& services, const Call& call);
Result<HttpResponse> post_merge(const Services& services, const Call& call);

// routes/assets.cpp
Result<HttpResponse> get_asset(const Services& services, const Call& call);
Result<HttpResponse> put_asset(const Services& services, const Call& call);
Result<HttpResponse> get_cooked_asset(const Services& services, const Call& call);
Result<HttpResponse> get_asset_facts(const Services& services, const Call& call);
Result<HttpResponse> post_import(const Services& services, const Call& call);

// routes/files.cpp
Result<HttpResponse> post_development_file(const Services& services, const Call& call);
Result<HttpResponse> post_pull(const Services& services, const Call& call);
Result<HttpResponse> post_zip(const Services& services, const Call& call);
Result<HttpResponse> post_unzip(const Services& services, const Call& call);

// routes/sharing.cpp
Result<HttpResponse> delete_playtest(const Services& services, const Call& call);
Result<HttpResponse> get_playtests(const Services& services, const Call& call);
Result<HttpResponse> post_playtest(const Services& services, const Call& call);
Result<HttpResponse> post_preview(const Services& services, const Call& call);

// routes/development.cpp
Result<HttpResponse> get_development(const Services& services, const Call& call);
Result<> post_development(const Services& services, const Call& call, const Reply& reply);
Result<> post_development_check(const Services& services, const Call& call, const Reply& reply);
Result<HttpResponse> post_development_invitation(const Services& services, const Call& call);
Result<HttpResponse> get_development_travelers(const Services& services, const Call& call);

// routes/scripts.cpp
Result<HttpResponse> get_script_state(const Services& services, const Call& call);
Result<HttpResponse> get_script_log(const Services& services, const Call& call);

// routes/moderation.cpp
/// Those who are in the world, and those who are muted or banned.
Result<json::array> list_players(const Services& services, const std::string& room);
/// Those who left last, and those who first came last, in the order of their numbers. None of them is in `listed`.
Result<json::array> list_departed(const Services& services, const std::string& room, const json::array& listed);
Result<HttpResponse> get_rooms(const Services& services, const Call& call);
Result<HttpResponse> post_room(const Services& services, const Call& call);
Result<HttpResponse> get_room(const Services& services, const Call& call);
Result<HttpResponse> patch_room(const Services& services, const Call& call);
Result<HttpResponse> delete_room(const Services& services, const Call& call);
Result<HttpResponse> post_invitation(const Services& services, const Call& call);
Result<HttpResponse> delete_invitation(const Services& services, const Call& call);
Result<HttpResponse> post_kick(const Services& services, const Call& call);
Result<HttpResponse> patch_player(const Services& services, const Call& call);

// routes/keys.cpp
Result<HttpResponse> get_keyholder(const Services& services, const Call& call);
Result<HttpResponse> get_keys(const Services& services, const Call& call);
Result<HttpResponse> post_key(const Services& services, const Call& call);
Result<HttpResponse> delete_key(const Services& services, const Call& call);

// routes/monitoring.cpp
Result<HttpResponse> get_readiness(const Services& services, const Call& call);
Result<HttpResponse> get_liveness(const Services& services, const Call& call);
Result<HttpResponse> get_metrics(const Services& services, const Call& call);

// routes/pages.cpp
Result<> get_page(const Services& services, const Call& call, const Reply& reply);

}  // namespace dw
