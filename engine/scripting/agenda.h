#pragma once

#include <array>
#include <deque>
#include <set>

#include "simulation/rules/objects.h"
#include "simulation/simulation.h"

namespace dw {

/// Who is to be called, and when: an index over a simulation's rows and content, so that finding out costs little
/// however many objects have scripts.
class Agenda {
 public:
  Agenda() = default;
  /// The simulation must have a program.
  explicit Agenda(const Simulation& simulation);

  /// Takes in what a transaction has written, from its write number `first` on.
  void follow(const Transaction& change, size_t first);

  bool has_unstarted() const { return !unstarted_.empty(); }
  std::string take_unstarted();

  bool has_due_timer(Tick tick) const { return !timers_.empty() && timers_.begin()->first <= tick; }
  /// One that is not written again is forgotten, and so waits for the next agenda.
  RowKey take_due_timer();

  /// The next object that a call for every object goes to. Nothing that was spawned after `posted` is among them.
  std::optional<std::string> next_listener(const Simulation& simulation, const ScriptCall& call,
                                           std::string_view posted) const;

  size_t state_bytes() const { return state_bytes_; }

 private:
  struct Earlier {
    bool operator()(const std::pair<Tick, RowKey>& one, const std::pair<Tick, RowKey>& other) const {
      return std::pair(one.first, RowId(one.second)) < std::pair(other.first, RowId(other.second));
    }
  };

  std::deque<std::string> unstarted_;
  std::set<std::pair<Tick, RowKey>, Earlier> timers_;
  /// By handler, of the objects that places list: their ids, sorted, with their scripts.
  std::array<std::vector<std::pair<std::string_view, const Script*>>, std::size(kHandlerNames)> listeners_;
  size_t state_bytes_ = 0;
};

}  // namespace dw
