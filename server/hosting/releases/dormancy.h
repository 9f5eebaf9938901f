#pragma once

#include <set>

#include "content/content.h"
#include "simulation/state/state.h"

namespace dw {

/// Something of a world's that state can be about.
struct Subject {
  /// Such as "item" or "player state".
  std::string_view kind;
  std::string id;
  auto operator<=>(const Subject&) const = default;
};

inline constexpr std::string_view kPlaceSubject = "place";

/// Those that the first has and the second lacks.
std::set<Subject> find_removed(const Content& before, const Content& after);
/// Those of the `removed` that some row is about, which would then lie dormant.
std::set<Subject> find_dormant(const State& state, const std::set<Subject>& removed);

}  // namespace dw
