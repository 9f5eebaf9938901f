#pragma once

#include "authoring/sandbox.h"
#include "cli/process.h"
#include "hosting/rooms.h"
#include "storage/data_folder.h"

namespace dw {

struct ServeOptions {
  Path world = bundled_path("game/world.json");
  Path web_dir = bundled_path("web");
  Path data_dir = ".data";
  std::string host = "127.0.0.1";
  uint16_t port = 8080;
  bool editor = false;
  /// Empty for the one that the data folder keeps.
  std::string editor_key;
  bool start_development = false;
  /// Separated by commas.
  std::string allowed_origins;
  uint32_t room_capacity = RoomSettings{}.capacity;
  uint32_t unload_seconds = static_cast<uint32_t>(RoomLimits{}.unload_after_ms / 1000);
  uint32_t history_revisions = static_cast<uint32_t>(ArchiveLimits{}.max_snapshots);
  uint32_t history_mib = static_cast<uint32_t>(ArchiveLimits{}.max_bytes >> 20);
  uint32_t draft_history_mib = kDefaultSavedBytes >> 20;
  uint32_t import_mib = static_cast<uint32_t>(SandboxLimits{}.memory_bytes >> 20);
  uint32_t import_seconds = static_cast<uint32_t>(SandboxLimits{}.time / std::chrono::seconds(1));
};

/// Until SIGINT or SIGTERM.
Result<> run_serve(const ServeOptions& options);

}  // namespace dw
