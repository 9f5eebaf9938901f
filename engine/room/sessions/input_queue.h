#pragma once

#include <optional>

#include "protocol/input_packet.h"
#include "room/limits.h"

namespace dw {

/// Decides which inputs one traveler is stepped on. Ticks only rise and never pass the room's, so no client can get
/// more steps than time allows.
class InputQueue {
 public:
  struct Step {
    Input input;
    Tick tick = 0;
    /// The room made it up, for want of the client's own.
    bool neutral = false;
  };

  InputQueue() = default;
  /// `tick` is the traveler's.
  explicit InputQueue(Tick tick) : stepped_(tick) {}

  void push(const InputPacket& packet, Tick room_tick);

  /// Once a tick, before next(). False if that would give nothing. A room that is catching up reads no socket between
  /// its ticks, so those do not count as silence.
  bool begin_tick(bool is_catching_up);
  /// Call until it gives nothing.
  std::optional<Step> next(Tick room_tick);

  /// Drops what was sent against the old revision, and waits afresh for the client to send it again.
  void fence();

 private:
  static constexpr size_t kCapacity = kMaxInputLeadTicks + 2 * kMaxStepCredit;

  const Step& front() const { return ring_[first_]; }
  Step pop();

  size_t first_ = 0;
  size_t count_ = 0;

  Tick stepped_ = 0;
  Tick newest_heard_ = 0;
  int credit_ = 0;
  int unheard_ticks_ = 0;
  bool stepped_this_tick_ = false;
  /// Last, so that the rest shares a cache line.
  std::array<Step, kCapacity> ring_;
};

}  // namespace dw
