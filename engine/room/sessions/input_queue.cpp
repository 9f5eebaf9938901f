#include "room/sessions/input_queue.h"

#include <algorithm>

namespace dw {
namespace {

Tick oldest_allowed(Tick room_tick) { return room_tick - std::min(room_tick, kMaxInputLagTicks); }

}  // namespace

void InputQueue::push(const InputPacket& packet, Tick room_tick) {
  for (size_t i = 0; i < packet.count; ++i) {
    const Tick tick = packet.first_tick + i;
    if (tick <= newest_heard_ || tick > room_tick + kMaxInputLeadTicks || tick < oldest_allowed(room_tick)) continue;
    // Even an input that comes too late stops the neutral steps, so that the next ones are in time.
    newest_heard_ = tick;
    unheard_ticks_ = 0;
    if (tick <= stepped_) continue;
    if (count_ == kCapacity) pop();
    ring_[(first_ + count_++) % kCapacity] = {packet.inputs[i], tick};
  }
}

bool InputQueue::begin_tick(bool is_catching_up) {
  credit_ = std::min(credit_ + 1, kMaxStepCredit);
  if (!is_catching_up) unheard_ticks_ = std::min(unheard_ticks_ + 1, kInputPatienceTicks + 1);
  stepped_this_tick_ = false;
  return count_ > 0 || unheard_ticks_ > kInputPatienceTicks;
}

std::optional<InputQueue::Step> InputQueue::next(Tick room_tick) {
  if (credit_ == 0) {
    // Credit comes no faster than inputs do, so a backlog would otherwise stay as lag for good.
    while (count_ > kMaxStepCredit && ring_[(first_ + kMaxStepCredit) % kCapacity].tick <= room_tick) pop();
    return std::nullopt;
  }

  Step step;
  if (count_ > 0 && front().tick <= room_tick) {
    step = pop();
  } else if (count_ == 0 && unheard_ticks_ > kInputPatienceTicks && !stepped_this_tick_ && stepped_ < room_tick) {
    step = {.tick = std::max(stepped_ + 1, oldest_allowed(room_tick)), .neutral = true};
  } else {
    return std::nullopt;
  }
  --credit_;
  stepped_ = step.tick;
  stepped_this_tick_ = true;
  return step;
}

void InputQueue::fence() {
  count_ = 0;
  newest_heard_ = stepped_;
  unheard_ticks_ = 0;
}

InputQueue::Step InputQueue::pop() {
  const Step step = front();
  // An empty ring starts over, so that a steady client touches only its first few entries.
  first_ = --count_ == 0 ? 0 : (first_ + 1) % kCapacity;
  return step;
}

}  // namespace dw
