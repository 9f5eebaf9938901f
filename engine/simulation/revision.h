#pragma once

#include "content/diff.h"
#include "simulation/simulation.h"

namespace dw {

// From one content to the next. docs/live-revisions.md says what becomes of each kind of state.

/// What a fork does about a traveler whom new collision would overlap.
enum class Overlaps { Reject, MoveAside };

/// Whether they are revisions of one game. A file of another is more likely a mistake than meant.
Result<> check_compatible(const Content& before, const Content& after);

/// The simulation under other content, or ErrorCode::Conflict for an overlap. It writes no row. A player whose place is
/// gone is not in the result.
Result<Simulation> fork(const Simulation& source, const std::shared_ptr<const Content>& next, Overlaps overlaps);

/// Brings a journey that was stored against earlier content up to the simulation's, through the same fork.
std::optional<Whereabouts> migrate(const Simulation& present, const Journey& journey,
                                   std::shared_ptr<const Content> earlier);

/// A revision that is on its way into one simulation. Only that simulation can fork by it, and only once.
class RevisionPlan {
 public:
  /// One that no simulation made, and none accepts.
  RevisionPlan() = default;
  /// A plan that restarts begins the story again with nobody in the world.
  static RevisionPlan prepare(const Simulation& source, std::shared_ptr<const Content> next, bool restart = false);

  const std::shared_ptr<const Content>& content() const { return content_; }
  const std::shared_ptr<const ContentDiff>& changes() const { return changes_; }

  /// The source is untouched, and only a success uses the plan up.
  Result<Simulation> fork(const Simulation& source, Overlaps overlaps = Overlaps::Reject) const;

 private:
  std::shared_ptr<const Content> content_;
  std::shared_ptr<const ContentDiff> changes_;
  bool restarts_ = false;
  std::weak_ptr<const void> source_;
  /// Shared with its copies.
  std::shared_ptr<bool> used_;
};

}  // namespace dw
