#pragma once

#include "storage/file_system.h"

namespace dw {

struct ApplyOptions {
  Path file;
  std::string url;
  std::string editor_key;
  bool json = false;
};

/// Succeeds only once the world is live in the development room.
Result<> run_apply(const ApplyOptions& options);

}  // namespace dw
