#pragma once

#include <optional>
#include <string>

#include "simulation/motion/live_places.h"
#include "simulation/state/transaction.h"

namespace dw {

/// An object that a place lists, or one that was spawned in it. It lasts until the place is next rebuilt.
struct ObjectRef {
  const LivePlace* place = nullptr;
  std::string id;
  const Object* object = nullptr;
  /// Null unless it was spawned.
  const Template* source = nullptr;

  template <class Kind>
  const Kind* find() const {
    return source ? source->find<Kind>() : place->place().components.find<Kind>(place->place().index_of(*object));
  }

  bool can_change() const {
    return source || std::ranges::binary_search(place->place().changeable, place->place().index_of(*object));
  }
};

/// Each goes by the rows, so it knows of what the transaction at hand has spawned or removed.
std::optional<ObjectRef> find_object(const LivePlace& place, const State& state, std::string_view id);
std::optional<ObjectRef> find_object(const LivePlaces& places, const State& state, std::string_view id);
Pose pose_of(const ObjectRef& object, const State& state, Tick tick);

/// Calls `visit` with each that has a script or was spawned.
void for_each_scripted(const LivePlace& place, const State& state, const std::function<void(const ObjectRef&)>& visit);
void for_each_spawned(const LivePlace& place, const State& state, const std::function<void(const ObjectRef&)>& visit);

/// Null unless it has one, and the content has been linked.
const Script* script_of(const Content& content, const ObjectRef& object);

/// Whether a script has hidden it, or a group that it is in, from everyone or from that player.
bool is_hidden(const ObjectRef& object, const State& state, PlayerId player = {});

/// What a `marker` handler is given.
std::string marker_event(const Cue& cue, const CueMarker& marker);
/// Begins the name of a timer that stands for a marker of an NPC's cue, whose event ends it. No script's name has one.
inline constexpr char kMarkerTimerMark = '\t';

/// Past the template's limit, the oldest goes. Gives the new id.
std::string spawn(const Content& content, Transaction& change, const Mechanism& source, Spawned spawned);
/// With all of its rows.
void despawn(Transaction& change, const std::string& id);
void despawn_all_but(Transaction& change, const Mechanism& source, size_t newest);

/// While this many wait, what players do is refused.
inline constexpr size_t kMaxWaitingCalls = 4096;

/// Has a handler run after what is already waiting.
void post(Transaction& change, ScriptCall call);
/// The same, if the object's script has that handler.
void post(const Content& content, Transaction& change, const ObjectRef& object, ScriptCall call);

}  // namespace dw
