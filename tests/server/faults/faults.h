#pragma once

#include <array>
#include <atomic>

namespace dw {

/// Names the file through which a test and the preloaded library share a Faults.
inline constexpr const char* kFaultsVariable = "DARKWIND_FAULTS";

/// Makes one step go wrong in a server that has libfaults preloaded. A step is any call by which it, or its
/// SQLite, creates, reads, writes, syncs, truncates, renames or removes something under `folder`.
struct Faults {
  enum class Kind {
    None,
    /// The process dies in the step, which for a write is half done.
    Kill,
    /// The step fails: a write for want of space, anything else with an I/O error.
    Fail,
    /// The first sync from that step on waits until `kind` changes, and then fails if that is to Fail.
    HangInSync,
    /// The first read from that step on waits until `kind` changes.
    HangInRead,
    /// Every write fails for want of space, until `kind` changes.
    Full,
  };

  std::array<char, 1024> folder;
  std::atomic<Kind> kind;
  /// The steps that are still to succeed.
  std::atomic<int> countdown;
  /// Once this is set, `step` says what went wrong, as in "sync ledger.sqlite-wal".
  std::atomic<bool> struck;
  std::array<char, 1024> step;
  /// Added to every clock that the server reads.
  std::atomic<int> seconds_ahead;
};

}  // namespace dw
