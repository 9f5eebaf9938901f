#pragma once

#include <map>

#include "core/ids.h"
#include "core/time.h"

namespace dw {

/// Whose voices are being played, the player's own included, and how wide each one's mouth is.
class Speakers {
 public:
  /// `mouth` is from 0 to 1.
  void hear(PlayerId speaker, float mouth, Millis now) {
    std::erase_if(heard_, [&](const auto& entry) { return now - entry.second.at > kPauseMs; });
    if (mouth > 0) heard_[speaker] = {std::min(mouth, 1.0F), now};
  }

  float mouth(PlayerId speaker, Millis now) const {
    return silence(speaker, now) <= kMouthMs ? heard_.at(speaker).mouth : 0;
  }
  bool is_talking(PlayerId speaker, Millis now) const { return silence(speaker, now) <= kPauseMs; }

 private:
  /// A page tells of each voice more often than this.
  static constexpr Millis kMouthMs = 90;
  /// Someone's hands go on talking between their sentences.
  static constexpr Millis kPauseMs = 900;

  struct Heard {
    float mouth = 0;
    Millis at = 0;
  };

  Millis silence(PlayerId speaker, Millis now) const {
    const auto found = heard_.find(speaker);
    return found == heard_.end() ? HUGE_VAL : now - found->second.at;
  }

  std::map<PlayerId, Heard> heard_;
};

}  // namespace dw
