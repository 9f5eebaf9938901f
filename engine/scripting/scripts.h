#pragma once

#include <map>
#include <set>

#include "scripting/agenda.h"
#include "scripting/invoker.h"
#include "scripting/world_boards.h"

namespace dw {

/// Runs a room's scripts: whichever handlers are due, as far as a tick's limits go. All that lasts is in the rows.
class Scripts {
 public:
  Scripts(uint64_t seed, ScriptLog log) : invoker_(seed, std::move(log)) {}

  /// Call it when the simulation is new, has other content, or has not taken what run() last decided.
  void start_over() { is_current_ = false; }

  void set_world_boards(std::shared_ptr<const WorldBoards> boards) { world_boards_ = std::move(boards); }

  /// When run() next has something to do, if it has anything at this tick.
  std::optional<Millis> next_run(const Simulation& simulation) const;

  /// The transaction must be the simulation's own, and have all else written that it is to hold.
  void run(const Simulation& simulation, Transaction& change, Millis now);

 private:
  /// One run().
  struct Turn {
    const Simulation& simulation;
    const Content& content;
    Transaction& change;
    /// How many of its writes the agenda has taken in.
    size_t followed = 0;
    /// It has just failed once too often.
    const Script* failing = nullptr;
  };

  void begin(Turn& turn);
  void follow_players(Turn& turn);
  void admit(Turn& turn, const Player& player);
  void run_timer(Turn& turn);
  void run_call(Turn& turn);
  void deliver(Turn& turn, const std::string& id, const ScriptCall& call);
  void start(Turn& turn, const ObjectRef& object, const Script& script);
  void pause(Turn& turn, const Script& script);
  bool invoke(Turn& turn, const ObjectRef& object, const Script& script, const ScriptCall& call);

  Invoker invoker_;
  Agenda agenda_;
  std::shared_ptr<const WorldBoards> world_boards_;
  bool is_current_ = false;
  /// In this tick, which ends then.
  Usage used_;
  Millis tick_ends_at_ = 0;
  /// Those in a row, by script and handler.
  std::map<std::pair<std::string, ScriptHandler>, int> failures_;
  /// They are tried again under the next revision.
  std::set<std::string> failed_starts_;
};

}  // namespace dw
