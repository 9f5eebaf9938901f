#include "cli/commands/serve_settings.h"

#include "base/cores.h"
#include "base/log.h"
#include "cli/commands/serve_accounts.h"
#include "cli/remote/network.h"

namespace dw {
namespace {

/// Open files for the ledger, the archives, importers and the database, and for each thread's event loop.
constexpr size_t kStorageFiles = 128;
constexpr size_t kThreadFiles = 4;

/// Those of --public-url and --allowed-origins.
std::vector<std::string> configured_hosts(const ServeOptions& options) {
  const std::string urls = concat(options.allowed_origins, ',', options.public_url);
  std::vector<std::string> hosts;
  for (const std::string_view text : split(urls, ',')) {
    if (const Result<SiteUrl> url = parse_site_url(text)) hosts.push_back(url->host);
  }
  return hosts;
}

/// Each goes into a header as it is.
Result<std::vector<std::string>> read_embed_origins(std::string_view list) {
  std::vector<std::string> origins;
  for (const std::string_view text : split(list, ',')) {
    if (text.empty()) continue;
    const Result<SiteUrl> url = parse_site_url(text);
    const auto is_plain = [](char letter) {
      return std::isalnum(static_cast<uint8_t>(letter)) != 0 || std::string_view("-.:*").contains(letter);
    };
    if (!url || !text.contains("://") || !std::ranges::all_of(url->host, is_plain) || url->host == "*") {
      return fail(ErrorCode::Invalid,
                  "--embed-origins: expected origins such as https://example.com or https://*.example.com, not ",
                  quote(text));
    }
    origins.push_back(url->origin());
  }
  return origins;
}

/// For a server that listens on all of them.
Result<std::string> own_address(const ServeOptions& options, Leases& leases) {
  const bool allows_ipv6 = options.host == "::";
  std::string address = DW_TRY(leases.own_address());
  // A database or a pooler on this machine says nothing of how other machines reach it.
  if (address.empty() || is_loopback_name(address) || (address.contains(':') && !allows_ipv6)) {
    address = machine_address(allows_ipv6);
  }
  return address.empty() ? "127.0.0.1" : address;
}

}  // namespace

StorageLimits storage_limits(const ServeOptions& options) {
  StorageLimits limits{.development = {options.history_revisions, uint64_t{options.history_mib} << 20}};
  limits.saved.max_bytes = uint64_t{options.draft_history_mib} << 20;
  return limits;
}

ImporterSettings importer_settings(const ServeOptions& options) {
  ImporterSettings settings{kThisProgram,
                            {size_t{options.import_mib} << 20, std::chrono::seconds(options.import_seconds)}};
  settings.allows_unconfined |= options.unconfined_imports;
  return settings;
}

Result<ListenerSettings> listener_settings(const ServeOptions& options, size_t max_open_files) {
  if (!options.public_url.empty()) std::ignore = DW_TRY(within("--public-url", parse_site_url(options.public_url)));
  ListenerSettings settings{.max_connections = options.connections,
                            .max_connections_per_address = options.address_connections,
                            .head_timeout_ms = options.idle_seconds * 1000.0,
                            .body_timeout_ms = options.body_seconds * 1000.0};
  settings.proxies = DW_TRY(within("--trusted-proxies", TrustedProxies::parse(options.trusted_proxies)));
  settings.is_proxied =
      !options.public_url.empty() || !std::ranges::all_of(configured_hosts(options), is_loopback_name);
  const size_t reserved = kStorageFiles + kThreadFiles * count_cores();
  settings.files.total = max_open_files - std::min(reserved, max_open_files / 2);
  SocketLimits& sockets = settings.sockets;
  sockets.budget = std::make_shared<SendBudget>(size_t{options.send_mib} << 20);
  sockets.max_message_bytes = options.message_bytes;
  sockets.messages = {1.0 * options.message_rate,
                      options.message_rate * sockets.messages.burst / sockets.messages.per_second};
  sockets.idle_timeout_ms = settings.head_timeout_ms;
  return settings;
}

Result<WebSettings> web_settings(const ServeOptions& options, const Listener& listener, Storage& storage) {
  WebSettings settings{.pages = options.web_dir,
                       .metrics_key = options.metrics_key,
                       .allowed_origins = options.allowed_origins,
                       .max_body_bytes = size_t{options.body_mib} << 20,
                       .sessions_per_minute = options.address_sessions};
  settings.avatar_bytes = uint64_t{options.avatar_megabytes} << 20;
  settings.site_id = DW_TRY(storage.site_id());
  settings.embed_origins = DW_TRY(read_embed_origins(options.embed_origins));
  settings.templates = bundled_path("");
  settings.accounts = DW_TRY(account_settings(options));
  if (const Result<SiteUrl> url = parse_site_url(options.public_url)) {
    settings.allowed_origins += concat(',', url->origin());
    settings.root = url->root;
  }
  if (listener.is_on_loopback())
    settings.own_hosts.emplace(configured_hosts(options)).push_back(to_lower(options.host));
  if (options.editor)
    settings.editor_key = options.editor_key.empty() ? DW_TRY(storage.editor_key()) : options.editor_key;
  if (std::error_code ignored; !std::filesystem::exists(options.web_dir / "index.html", ignored)) {
    log_warning(concat("there are no pages in ", options.web_dir.native(), ", so browsers cannot play"));
  }
  return settings;
}

Result<MembershipSettings> membership_settings(const ServeOptions& options, uint16_t port, Leases& leases) {
  std::string address = options.advertise;
  if (address.empty()) {
    address = authority_of(options.listens_everywhere() ? DW_TRY(own_address(options, leases)) : options.host, port);
  }
  const ServerAddress found = DW_TRY(resolve_server(address, "--advertise"));
  return MembershipSettings{found.addresses.front(), found.port, options.lease_seconds * 1000.0};
}

}  // namespace dw
