#include "simulation/story.h"

#include "core/sorted.h"

namespace dw {

Placement Placement::of(const Pose& pose, BodyKey support) {
  const Quat turn = pose.rotation;
  return {to_float3(pose.position), {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}, support};
}

bool Story::is_set(std::string_view flag) const {
  const Switch* state = find_sorted(flags, flag);
  return state && state->on;
}

bool Story::is_on(const Content& content, std::string_view mechanism) const {
  if (const Switch* state = find_sorted(mechanisms, mechanism)) return state->on;
  const Mechanism* authored = find_sorted(content.mechanisms, mechanism);
  return !authored || authored->starts_on;
}

bool Story::is_spent(std::string_view object, std::string_view interaction) const {
  return find_sorted(spent, spent_id(object, interaction)) != nullptr;
}

const Handling* Story::prop_held_by(PlayerId player) const {
  const auto found = std::ranges::find(props, player, &Handling::holder);
  return found == props.end() || player == PlayerId{} ? nullptr : &*found;
}

std::span<const Event> Story::events_after(uint64_t cursor) const {
  return {std::ranges::upper_bound(events, cursor, {}, &Event::number), events.end()};
}

void Story::add_event(Event::Kind kind, std::string subject, Cause cause) {
  events.push_back({last_event() + 1, kind, std::move(subject), std::move(cause)});
  if (events.size() > kMaxEvents) events.erase(events.begin());
}

std::string spent_id(std::string_view object, std::string_view interaction) {
  return concat(object, "\t", interaction);
}

}  // namespace dw
