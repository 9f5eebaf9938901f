#pragma once

#include <algorithm>

#include "core/time.h"

namespace dw {

struct Rate {
  double per_second = 1;
  double burst = 1;
};

/// A token bucket, which starts full.
class Allowance {
 public:
  /// Takes the tokens, if there are that many.
  bool take(Rate rate, Millis now, double tokens = 1) {
    const Millis cost = 1000 / rate.per_second;
    const Millis full_at = std::max(full_at_, now) + cost * tokens;
    if (full_at - now > cost * rate.burst) return false;
    full_at_ = full_at;
    return true;
  }

 private:
  Millis full_at_ = 0;
};

}  // namespace dw
