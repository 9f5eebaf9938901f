#pragma once

#include "storage/storage.h"

namespace dw {

inline constexpr size_t kMaxReportedFaults = 100;

struct Audit {
  uint64_t rooms = 0;
  uint64_t players = 0;
  /// Each once, whichever archives hold it.
  uint64_t documents = 0;
  uint64_t models = 0;
  uint64_t fault_count = 0;
  /// The first of them.
  std::vector<std::string> faults;
};

/// Reads all of a site, and finds what is damaged, and what is named but missing.
Result<Audit> audit_site(Storage& storage);

}  // namespace dw
