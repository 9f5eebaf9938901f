#pragma once

#include "cli/bots/crowd.h"

namespace dw {

inline constexpr uint32_t kMaxBots = 10'000;
inline constexpr uint32_t kMaxBotThreads = 256;
inline constexpr double kMaxBotSeconds = 86'400;

struct BotsOptions {
  std::string url;
  /// With no rooms, it is for the default one, or the development one.
  CrowdPlan crowd;
  /// With one, and no rooms, they come by its link, and are seated as players are.
  std::string world_id;
  double seconds = 10;
  /// Zero for as many as are worth having.
  uint32_t threads = 0;
  bool development = false;
  bool json = false;
};

/// Fails if no bot could join.
Result<> run_bots(const BotsOptions& options);

}  // namespace dw
