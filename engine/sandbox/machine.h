#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/error.h"
#include "core/time.h"
#include "sandbox/instance.h"

namespace dw {

/// One turn of a loop in QuickJS, or 64 bytes copied. A million take a few milliseconds.
using Fuel = int32_t;

/// What one call may use.
struct Budget {
  Fuel fuel = 0;
  /// Of the heap, with all that its image holds.
  uint32_t memory_bytes = 0;
  /// What `Date` says.
  Millis now = 0;
};

/// Why a call did not finish.
struct ScriptFailure {
  std::string message;
  /// Of the innermost module that was running. Empty, and zero, where that is not known.
  std::string file{};
  uint32_t line = 0;

  /// "scripts/coin.ts:12: message".
  std::string describe() const;
};

/// A guest's whole memory between two calls. It is never stored, since only this build can run it.
using MachineImage = Bytes;

/// Runs JavaScript that nobody vouches for. It can reach nothing but its host, by text, and equal calls from an equal
/// image end alike on every target.
class Machine final : Instance::Imports {
 public:
  /// Answers a request. The guest throws an error's message.
  using Host = std::function<Result<std::string>(std::string_view request)>;
  using Outcome = std::expected<void, ScriptFailure>;

  /// Only once Instance::is_available().
  Machine() : instance_(Instance::create(*this)) {}
  Machine(const Machine&) = delete;
  ~Machine() = default;

  /// Gives the image of a guest that waits for its first job.
  static MachineImage boot(Guest guest);
  /// Hands the guest's main function a job. After a failure, nothing but load() may follow.
  Outcome run(std::string_view job, Budget budget, const Host& host);

  MachineImage save();
  void load(const MachineImage& image);

  /// For a host, whose own work counts too.
  void charge(Fuel fuel) { instance_->set_fuel(std::max(instance_->fuel() - fuel, -1)); }
  /// By the last call.
  Fuel spent() const { return spent_; }

 private:
  uint32_t ask(uint32_t request, uint32_t length) override;
  void take(uint32_t destination) override;

  Outcome call(Instance::Entry entry, std::string_view text, Budget budget, const Host& host);
  ScriptFailure explain(bool has_thrown, Budget budget);
  uint32_t pages_in_use();

  std::unique_ptr<Instance> instance_;
  const Host* host_ = nullptr;
  std::string request_;
  /// What the guest takes next.
  std::string waiting_;
  Fuel spent_ = 0;
  uint32_t most_pages_ = 0;
};

/// Made once for the process.
template <Guest Kind>
const MachineImage& booted_image() {
  static const MachineImage image = Machine::boot(Kind);
  return image;
}

}  // namespace dw
