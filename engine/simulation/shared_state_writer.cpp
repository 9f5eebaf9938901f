#include "simulation/save_format.h"

namespace dw {
namespace {

class Writer {
 public:
  Bytes write(const SharedState& state) && {
    const Story& story = state.story;
    // One by one, since the order of writing decides the bytes.
    const auto items = all(story.belongings.items);
    const auto loadouts = all(story.belongings.loadouts);
    const auto flags = all(story.flags);
    const auto mechanisms = all(story.mechanisms);
    const auto spent = all(story.spent);
    const auto occupied = all(story.occupied);
    const auto spawned = all(story.spawned);
    const auto handlings = all(story.props);
    const auto conversations = all(story.conversations);
    const auto scheduled = all(story.scheduled);
    const auto events = all(story.events);
    const auto tracks = all(state.movement.tracks);
    const auto props = all(state.movement.props);
    const auto forfeits = all(story.forfeits);
    return finish(out_,
                  stored::CreateSharedState(out_, kSaveFormat, state.tick, story.belongings.changes, items, loadouts,
                                            flags, mechanisms, spent, occupied, spawned, handlings, conversations,
                                            scheduled, events, tracks, props, forfeits),
                  kSharedStateIdentifier);
  }

 private:
  template <class Table>
  using Offset = flatbuffers::Offset<Table>;

  Offset<flatbuffers::String> text(const std::string& value) { return out_.CreateSharedString(value); }

  static stored::Placement pack(const Placement& placement) {
    const auto& [x, y, z, w] = placement.rotation;
    return {to_stored(placement.position), {x, y, z, w}, std::to_underlying(placement.support)};
  }

  Offset<stored::Item> one(const ItemState& item) {
    const auto given_in = item.given_in.empty() ? 0 : text(item.given_in);
    return stored::CreateItem(out_, text(item.id), std::to_underlying(item.owner), item.revision, item.used_up,
                              given_in);
  }

  Offset<stored::Forfeit> one(const Forfeit& forfeit) {
    const auto item = text(forfeit.item);
    return stored::CreateForfeit(out_, std::to_underlying(forfeit.player), item, text(forfeit.given_in));
  }

  Offset<stored::Loadout> one(const Loadout& loadout) {
    return stored::CreateLoadout(out_, std::to_underlying(loadout.id), out_.CreateVectorOfStrings(loadout.equipped),
                                 loadout.revision);
  }

  Offset<stored::Switch> one(const Switch& state) {
    return stored::CreateSwitch(out_, text(state.id), state.on, state.revision);
  }

  Offset<stored::Cause> one(const Cause& cause) { return write_cause(out_, cause); }

  Offset<stored::Occupied> one(const Story::Occupied& trigger) {
    const auto cause = one(trigger.cause);
    return stored::CreateOccupied(out_, text(trigger.id), cause);
  }

  Offset<stored::Spawned> one(const Spawned& spawned) {
    const stored::Vec3 position = to_stored(spawned.position);
    const auto id = text(spawned.id);
    return stored::CreateSpawned(out_, id, text(spawned.source), &position, spawned.yaw, spawned.tick,
                                 spawned.revision);
  }

  Offset<stored::Handling> one(const Handling& handling) {
    const stored::Placement from = pack(handling.from);
    const stored::Vec3 velocity = to_stored(handling.velocity);
    const auto id = text(handling.id);
    return stored::CreateHandling(out_, id, text(handling.place), std::to_underlying(handling.holder), &from, &velocity,
                                  handling.revision);
  }

  Offset<stored::Conversation> one(const Conversation& talk) {
    return stored::CreateConversation(out_, std::to_underlying(talk.id), text(talk.npc), talk.range);
  }

  Offset<stored::Scheduled> one(const Scheduled& scheduled) {
    const auto cause = one(scheduled.cause);
    return stored::CreateScheduled(out_, scheduled.due, {}, cause, text(scheduled.effect));
  }

  Offset<stored::Event> one(const Event& event) {
    const auto cause = one(event.cause);
    return stored::CreateEvent(out_, event.number, std::to_underlying(event.kind), text(event.subject), cause);
  }

  Offset<stored::Track> one(const Track& track) {
    std::vector<stored::Span> spans;
    spans.reserve(track.spans.size());
    for (const auto& [tick, phase, rate] : track.spans) spans.emplace_back(tick, phase, rate);
    const auto id = text(track.id);
    return stored::CreateTrack(out_, id, out_.CreateVectorOfStructs(spans), track.blocked);
  }

  Offset<stored::PropState> one(const PropState& prop) {
    const stored::Placement placement = pack(prop.placement);
    const stored::Vec3 velocity = to_stored(prop.velocity);
    const stored::Vec3 spin = to_stored(prop.spin);
    const auto id = text(prop.id);
    return stored::CreatePropState(out_, id, text(prop.place), &placement, &velocity, &spin, prop.asleep, prop.tick);
  }

  /// An empty list takes no bytes.
  template <class Value>
  auto all(const std::vector<Value>& values) -> Offset<flatbuffers::Vector<decltype(one(values[0]))>> {
    if (values.empty()) return {};
    return write_vector(out_, values, [&](const Value& value) { return one(value); });
  }

  flatbuffers::FlatBufferBuilder out_;
};

}  // namespace

Bytes encode_shared_state(const SharedState& state) { return Writer().write(state); }

}  // namespace dw
