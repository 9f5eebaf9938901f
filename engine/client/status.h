#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/hash.h"
#include "core/ids.h"
#include "core/math.h"
#include "core/time.h"

namespace dw {

enum class Phase {
  Connecting,
  Loading,
  Playing,
  Reconnecting,
  /// Trying again will not help.
  Failed,
  /// The server runs another build.
  Outdated,
};

struct SatchelItem {
  std::string id;
  std::string name;
  /// Nothing for an item that cannot be carried.
  std::optional<std::string> equipment_name;
  bool carried = false;
};

/// Why the last refused action was refused.
struct Notice {
  uint32_t count = 0;
  std::string text;
};

/// What a page or a bot can know of a client.
struct ClientStatus {
  Phase phase = Phase::Connecting;
  /// Why it failed or is reconnecting.
  std::string reason;
  /// Of the downloads, from 0 to 1.
  float progress = 0;

  std::string title;
  std::string place_title;
  uint64_t revision = 0;
  std::optional<Digest> document;
  bool preparing = false;
  /// Revisions switched to since the first was loaded.
  uint32_t revisions_applied = 0;

  PlayerId player{};
  size_t travelers = 0;
  /// The predicted centre of the capsule.
  Float3 position{0, 0, 0};
  float yaw = 0;
  bool grounded = false;
  std::optional<std::string> prompt;
  std::vector<SatchelItem> satchel;
  Notice notice;

  Millis round_trip = 0;
  uint32_t corrections = 0;
  uint64_t bytes_down = 0;
  uint64_t bytes_up = 0;
};

}  // namespace dw
