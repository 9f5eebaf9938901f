#include "scripting/invoker.h"

#include "core/profile.h"

namespace dw {
namespace {

/// For putting the heap back.
constexpr size_t kImageBytesPerFuel = 128;

}  // namespace

Result<> Invoker::invoke(Scope& scope, const Script& script, std::string_view what, const std::string& job) {
  DW_ZONE();
  const Program& program = *scope.content.program;
  Machine& machine = machine_ ? *machine_ : machine_.emplace();
  const Machine::Host host = [&](std::string_view request) {
    Result<std::string> answered = answer(scope, request);
    machine.charge(static_cast<Fuel>(std::min(std::exchange(scope.used.fuel, 0), kHandlerLimits.fuel)));
    return answered;
  };
  const Budget budget{static_cast<Fuel>(kHandlerLimits.fuel), kScriptMemoryBytes,
                      static_cast<Millis>(scope.change.tick()) * kTickMs};

  ScriptFailure failure;
  const Result<> outcome = scope.change.attempt([&]() -> Result<> {
    machine.load(program.image);
    const Machine::Outcome ran = machine.run(job, budget, host);
    if (!ran) failure = ran.error();
    return ran ? Result<>() : fail(ErrorCode::Invalid, failure.message);
  });
  scope.used.fuel = machine.spent() + static_cast<int64_t>(program.image.size() / kImageBytesPerFuel);
  if (outcome) return {};

  if (failure.file.empty()) failure.file = script.path;
  failure.message = concat(what, ": ", outcome.error().message);
  log_({ScriptLine::Level::Error, failure.message, std::string(program.id_at(failure.file)), failure.file, failure.line,
        true});
  return fail(ErrorCode::Incompatible, failure.describe());
}

}  // namespace dw
