#pragma once

#include <optional>

#include "scripting/api/scope.h"

namespace dw {

/// Runs one job of a program's at a time, from a fresh heap, whole or not at all.
class Invoker {
 public:
  Invoker(uint64_t seed, ScriptLog log) : random_(seed), log_(std::move(log)) {}

  /// For a job's scope.
  Random& random() { return random_; }
  const ScriptLog& log() const { return log_; }

  /// `job` is for guest/game.ts. A failure has been logged, as one of `what`, and its message has its file and line.
  Result<> invoke(Scope& scope, const Script& script, std::string_view what, const std::string& job);

  /// Of a world that has lost its scripts.
  void release() { machine_.reset(); }

 private:
  Random random_;
  ScriptLog log_;
  /// Made for the first job.
  std::optional<Machine> machine_;
};

}  // namespace dw
