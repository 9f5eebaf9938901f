#include "cli/serve_settings.h"

#include "cli/network.h"
#include "storage/log.h"

namespace dw {

StorageLimits storage_limits(const ServeOptions& options) {
  StorageLimits limits{.development = {options.history_revisions, uint64_t{options.history_mib} << 20}};
  limits.saved.max_bytes = uint64_t{options.draft_history_mib} << 20;
  return limits;
}

ImporterSettings importer_settings(const ServeOptions& options) {
  return {kThisProgram, {size_t{options.import_mib} << 20, std::chrono::seconds(options.import_seconds)}};
}

Result<ListenerSettings> listener_settings(const ServeOptions& options) {
  ListenerSettings settings{.max_connections = options.connections,
                            .max_connections_per_address = options.address_connections,
                            .head_timeout_ms = options.idle_seconds * 1000.0,
                            .body_timeout_ms = options.body_seconds * 1000.0};
  settings.proxies = DW_TRY(within("--trusted-proxies", TrustedProxies::parse(options.trusted_proxies)));
  SocketLimits& sockets = settings.sockets;
  sockets.max_message_bytes = options.message_bytes;
  sockets.messages = {1.0 * options.message_rate,
                      options.message_rate * sockets.messages.burst / sockets.messages.per_second};
  sockets.idle_timeout_ms = settings.head_timeout_ms;
  return settings;
}

Result<WebSettings> web_settings(const ServeOptions& options, Storage& storage) {
  WebSettings settings{.pages = options.web_dir,
                       .allowed_origins = concat(options.allowed_origins, ',', options.public_url),
                       .max_body_bytes = size_t{options.body_mib} << 20,
                       .sessions_per_minute = options.address_sessions};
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
    const std::string host = options.listens_everywhere() ? DW_TRY(leases.own_address()) : options.host;
    address = authority_of(host.empty() ? "127.0.0.1" : host, port);
  }
  const ServerAddress found = DW_TRY(resolve_server(address, "--advertise"));
  return MembershipSettings{found.addresses.front(), found.port, options.lease_seconds * 1000.0};
}

}  // namespace dw
