#pragma once

#include "authoring/assets/sandbox.h"
#include "cli/process.h"
#include "cli/remote/location.h"
#include "http/route.h"
#include "http/transport/listener.h"

namespace dw {

inline uint32_t whole_seconds(Millis duration) { return static_cast<uint32_t>(duration / 1000); }
inline uint32_t whole_mib(uint64_t bytes) { return static_cast<uint32_t>(bytes >> 20); }

/// main.cpp says what each means, and its range.
struct ServeOptions {
  Path world = bundled_path("game/world.json");
  Path web_dir = bundled_path("web");
  Location site;
  std::string host = "127.0.0.1";
  uint16_t port = 8080;
  std::string public_url;
  bool editor = false;
  std::string editor_key;
  std::string metrics_key;
  bool unconfined_imports = false;
  bool start_development = false;
  std::string allowed_origins;
  std::string embed_origins;
  std::string oidc_issuer;
  std::string oidc_client_id;
  std::string oidc_client_secret;
  std::string oidc_name;
  std::string trusted_proxies = "127.0.0.0/8,::1";
  std::string log_format = "auto";

  std::string advertise;
  uint32_t database_seconds = 60;
  uint32_t lease_seconds = whole_seconds(kDefaultLeaseMs);

  uint32_t room_capacity = RoomLimits{}.capacity;
  uint32_t unload_seconds = whole_seconds(RoomLimits{}.unload_after_ms);
  uint32_t history_revisions = static_cast<uint32_t>(StorageLimits{}.development.max_snapshots);
  uint32_t history_mib = whole_mib(StorageLimits{}.development.max_bytes);
  uint32_t draft_history_mib = whole_mib(StorageLimits{}.saved.max_bytes);
  uint32_t import_mib = whole_mib(SandboxLimits{}.memory_bytes);
  uint32_t import_seconds = static_cast<uint32_t>(SandboxLimits{}.time / std::chrono::seconds(1));

  uint32_t connections = static_cast<uint32_t>(ListenerSettings{}.max_connections);
  uint32_t address_connections = static_cast<uint32_t>(ListenerSettings{}.max_connections_per_address);
  uint32_t address_sessions = WebSettings{}.sessions_per_minute;
  uint32_t avatar_megabytes = static_cast<uint32_t>(WebSettings{}.avatar_bytes >> 20);
  uint32_t message_bytes = kMaxClientMessageBytes;
  uint32_t message_rate = static_cast<uint32_t>(SocketLimits{}.messages.per_second);
  uint32_t body_mib = whole_mib(WebSettings{}.max_body_bytes);
  uint32_t body_seconds = whole_seconds(ListenerSettings{}.body_timeout_ms);
  uint32_t idle_seconds = whole_seconds(ListenerSettings{}.head_timeout_ms);
  uint32_t send_mib = whole_mib(kSendBudgetBytes);
  uint32_t drain_seconds = 5;

  bool listens_everywhere() const { return host == "0.0.0.0" || host == "::"; }
};

/// Until SIGINT or SIGTERM.
Result<> run_serve(const ServeOptions& options);

}  // namespace dw
