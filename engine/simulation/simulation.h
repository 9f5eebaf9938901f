#pragma once

#include "simulation/motion/prop_solver.h"
#include "simulation/revision_plan.h"
#include "simulation/saves.h"
#include "simulation/visitor.h"

namespace dw {

/// One world's runtime state over its immutable content. It is plain values, so a copy is a fork.
///
/// Travelers and movement change tick by tick. The story changes only through accept(), so that a room can decide a
/// change on a copy, and store it before anyone feels it.
class Simulation {
 public:
  /// Every place of the content must be loaded. Without a solver, props are only carried and set down.
  static Result<Simulation> open(std::shared_ptr<const Content> content, SharedState shared,
                                 std::shared_ptr<PropSolver> solver = nullptr);

  const std::shared_ptr<const Content>& content() const { return content_; }
  const SharedState& shared() const { return shared_; }
  const Story& story() const { return shared_.story; }
  Tick tick() const { return shared_.tick; }
  /// Sorted by id.
  const std::vector<Visitor>& visitors() const { return visitors_; }
  const Visitor* find_visitor(PlayerId player) const;
  const std::vector<Cue>& cues() const { return cues_; }
  const LivePlace& live(const Place& place) const { return places_[index_of(place.id)]; }
  Agent agent_of(const Visitor& visitor) const;

  /// Covers every bit of the state, and is the same on every target.
  Digest state_hash() const;

  // simulation.cpp: travelers and ticks.

  /// The place that enter() would choose.
  const Place& place_for(const Journey& journey) const;
  /// Where the journey left off, or else near the entry's spawn.
  void enter(PlayerId player, const Journey& journey);
  /// These two put back what a checkpoint held, exactly.
  void enter(Visitor visitor);
  void add_cue(Cue cue) { cues_.push_back(std::move(cue)); }
  /// Takes a visitor who waits in a portal to the other side.
  void cross(PlayerId player);
  void leave(PlayerId player);

  /// Moves the clock on, and all that moves on its own. Travelers move only by step().
  void advance_tick();
  /// Steps one input of a visitor, and says whether its motion changed.
  bool step(PlayerId player, Input input, Tick tick);

  /// What has changed course, or tumbled, since the last call.
  std::vector<Track> take_changed_tracks() { return std::exchange(changed_.tracks, {}); }
  std::vector<PropState> take_changed_props() { return std::exchange(changed_.props, {}); }

  // settling.cpp: changes to the story.

  /// Whether settle() has anything to do.
  bool is_unsettled() const;
  /// Adds to a copy of the story what is due without anyone asking: triggers, delayed effects, and the ends of
  /// conversations and holds that travelers have walked away from. Gives the number of cues that it used.
  size_t settle(Story& story) const;
  /// The state to store with this story.
  SharedState shared_with(Story story) const;
  void accept(Story story, size_t cues_settled = 0);

  // revision.cpp: from one content to the next.

  /// The rules of a live revision that do not depend on where travelers stand.
  Result<> check_compatible(const Content& next) const;
  /// A plan that restarts begins the story again with nobody in the world, so it accepts any content.
  Result<RevisionPlan> prepare(std::shared_ptr<const Content> next, bool restart = false) const;
  /// This state under the plan's content, or the reason why it cannot be: ErrorCode::Conflict for an overlap. Either
  /// way this simulation is untouched, and only a success uses the plan up.
  Result<Simulation> fork(const RevisionPlan& plan, Overlaps overlaps = Overlaps::Reject) const;
  /// Brings a journey that was stored against earlier content up to this content, through the same fork.
  Result<Journey> migrate(Journey journey, std::shared_ptr<const Content> earlier) const;

 private:
  Simulation(std::shared_ptr<const Content> content, SharedState shared, std::shared_ptr<PropSolver> solver);

  size_t index_of(std::string_view place_id) const;
  /// Gives the places as they were.
  std::vector<LivePlace> rebuild_places();
  void put_down_prop(const Visitor& visitor);
  void tumble_props(LivePlace& place);
  void record(const PropState& state);

  bool is_over(const Conversation& conversation) const;
  bool is_abandoned(const Handling& handling) const;
  bool is_empty(const Story::Occupied& trigger) const;
  std::vector<PropState> releases_in(const Story& story) const;

  Result<> carry_visitor(const Simulation& source, const Visitor& before, Overlaps overlaps);

  std::shared_ptr<const Content> content_;
  std::shared_ptr<PropSolver> solver_;
  SharedState shared_;
  std::vector<Visitor> visitors_;
  std::vector<Cue> cues_;

  /// Follows from the above: one for each place of the content, in its order.
  std::vector<LivePlace> places_;
  Movement changed_;
  RevisionPlan::Source identity_;
};

}  // namespace dw
