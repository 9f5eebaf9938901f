#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/bytes.h"

namespace dw {

/// Gives any bytes to a parser, and then uses what it accepted as the product would. Only a crash is a finding.
struct FuzzTarget {
  std::string_view name;
  void (*run)(ByteView input);
  /// Sound inputs to start from.
  std::vector<Bytes> (*seeds)();
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace dw
