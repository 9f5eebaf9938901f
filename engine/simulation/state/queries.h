#pragma once

#include "content/content.h"
#include "simulation/state/state.h"

namespace dw {

// What the rows mean under some content. Each of these leaves out what is dormant.

inline bool is_set(const State& state, std::string_view flag) {
  const Flag* row = state.find<Flag>(of_room(flag));
  return row && row->on;
}

/// Whether a door is open, or a platform running.
bool is_on(const Content& content, const State& state, std::string_view mechanism);

inline bool is_spent(const State& state, std::string_view object, std::string_view interaction = {}) {
  return state.find<Spent>(of_object(object, interaction)) != nullptr;
}

inline PlayerId holder_of(const State& state, std::string_view item) {
  const ItemState* row = state.find<ItemState>(of_object(item));
  return row ? row->holder : PlayerId{};
}

/// How many the player has, of an item of either sort.
uint32_t count_of(const Content& content, const State& state, PlayerId player, std::string_view item);

/// It can be taken or given.
inline bool is_free(const State& state, std::string_view item) {
  const ItemState* row = state.find<ItemState>(of_object(item));
  return !row || (row->holder == PlayerId{} && !row->used_up);
}

/// All have equipment. Where a revision has left two that cannot be carried together, the later one is.
std::vector<const Item*> carried_by(const Content& content, const State& state, PlayerId player);
bool is_carried(const Content& content, const State& state, PlayerId player, std::string_view item);
/// The attachments that the player's equipment binds.
std::vector<std::string> attachments_of(const Content& content, const State& state, PlayerId player);

/// Its id. Null when the player's hands are free.
const std::string* prop_held_by(const State& state, PlayerId player);

/// What a script has said of whether an object, or a group that it is in, is there: for everyone, or for that player.
std::optional<bool> shown_by_script(const Place& place, const Object& object, std::string_view id, const State& state,
                                    PlayerId player);
Look look_of(const State& state, std::string_view object, PlayerId player);

/// Whether a script can slide an object of the place's, which then becomes a body.
inline bool can_slide(const Place& place, const Object& object) {
  return object.is_dynamic && !object.moves && !object.carrier && !place.components.find<Prop>(place.index_of(object));
}

/// The player's own, or else the room's. Null if there is neither.
inline const Widget* find_widget(const State& state, PlayerId player, std::string_view id) {
  const Widget* own = state.find<Widget>(of_player(player, id));
  return own ? own : state.find<Widget>(of_room(id));
}

/// What has been spawned from a template while it was in that place, oldest first.
std::vector<const RowTable<Spawned>::value_type*> spawned_from(const State& state, std::string_view source,
                                                               std::string_view place);

}  // namespace dw
