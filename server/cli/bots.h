#pragma once

#include <cstdint>

#include "core/error.h"

namespace dw {

inline constexpr uint32_t kMaxBots = 10'000;
inline constexpr double kMaxBotSeconds = 86'400;

struct BotsOptions {
  std::string url;
  uint32_t count = 1;
  double seconds = 10;
  bool development = false;
  bool json = false;
};

/// Fails if no bot could join.
Result<> run_bots(const BotsOptions& options);

}  // namespace dw
