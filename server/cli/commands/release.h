#pragma once

#include "cli/remote/authoring_client.h"

namespace dw {

/// For the rooms to take a release, during which the server may be away.
inline constexpr Millis kReleasePatienceMs = 120'000;

struct ReleaseOptions {
  RemoteWorld remote;
  /// Zero for the latest save.
  uint32_t revision = 0;
  /// Empty for all the public ones.
  std::string room;
  bool dry_run = false;
  bool force = false;
  bool roll_back = false;
  bool json = false;
};

/// Succeeds only once it is live in every loaded public room. A dry run succeeds if nothing would fail.
Result<> run_release(const ReleaseOptions& options);

}  // namespace dw
