#pragma once

#include <map>

#include "simulation/state/state.h"

namespace dw {

/// A script whose state shows if a handler, a timer or a migration has run twice, or never. Each action counts in its
/// player's state and the room's, and sets off a message and a timer that count too. All counts are multiples of the
/// script's version.
class Tally {
 public:
  static std::string script(uint32_t version);
  /// The `migrate` of such a version throws.
  static bool is_broken(uint32_t version) { return version % 5 == 4; }

  void note_action(PlayerId player) { ++actions_[player]; }
  /// Why durable rows are not what the actions so far come to under that version, if they are not.
  std::optional<std::string> find_fault(const State& state, uint32_t version) const;

 private:
  std::map<PlayerId, size_t> actions_;
};

}  // namespace dw
