#pragma once

#include <algorithm>
#include <utility>

#include "core/random.h"
#include "core/time.h"

namespace dw {

/// Waits that double after each failure, spread out so that a roomful of clients does not return at once.
class Backoff {
 public:
  static constexpr Millis kFirstMs = 250;
  static constexpr Millis kLongestMs = 4000;

  Millis next(Random& random) {
    const Millis wait = std::exchange(ceiling_, std::min(ceiling_ * 2, kLongestMs));
    return wait * random.between(0.5F, 1);
  }

  void reset() { ceiling_ = kFirstMs; }

 private:
  Millis ceiling_ = kFirstMs;
};

}  // namespace dw
