#pragma once

#include "scripting/invoker.h"

namespace dw {

/// Brings scripts' state up to the code that some content has: new keys get their defaults, and `migrate` runs.
class Migration {
 public:
  /// The content must have a program, and every place.
  Migration(const Content& content, Transaction& change, Invoker& invoker)
      : content_(content), change_(change), invoker_(invoker) {}

  /// Of the room, its objects and the players who have joined. After a failure, the transaction must be dropped.
  Result<> migrate_room();
  /// Of one who comes back. A failure writes nothing.
  Result<> migrate_player(PlayerId player);

  int64_t fuel_used() const { return fuel_used_; }

 private:
  Result<> migrate_shared(RowId owner, Defaults Script::* declared, const Defaults& all);
  Result<> migrate_object(const std::string& id, const Scripted* scripted);
  Result<> run(const Script& script, RowId owner, uint32_t from);
  void note_editions();

  const Content& content_;
  const Program& program_ = *content_.program;
  Transaction& change_;
  Invoker& invoker_;
  int64_t fuel_used_ = 0;
};

/// The rows that some content needs written to a simulation's state, which is left as it is.
Result<std::vector<Row>> migrate_scripts(Simulation& simulation, const Content& next, uint64_t seed, ScriptLog log);

}  // namespace dw
