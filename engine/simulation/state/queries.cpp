#include "simulation/state/queries.h"

namespace dw {

bool is_on(const Content& content, const State& state, std::string_view mechanism) {
  if (const Switch* row = state.find<Switch>(of_object(mechanism))) return row->on;
  const Mechanism* authored = find_sorted(content.mechanisms, mechanism);
  return !authored || authored->starts_on;
}

uint32_t count_of(const Content& content, const State& state, PlayerId player, std::string_view item) {
  const Item* listed = content.find_item(item);
  if (!listed || !listed->stackable) return holder_of(state, item) == player ? 1 : 0;
  const Stack* stack = state.find<Stack>(of_player(player, item));
  return stack ? stack->count : 0;
}

const std::string* prop_held_by(const State& state, PlayerId player) {
  const RowTable<Handling>& rows = state.all<Handling>();
  const auto held = std::ranges::find(rows, player, [](const auto& row) { return row.second.value.holder; });
  return held == rows.end() ? nullptr : &held->first.object;
}

std::optional<bool> shown_by_script(const Place& place, const Object& object, std::string_view id, const State& state,
                                    PlayerId player) {
  if (state.all<Showing>().empty()) return std::nullopt;
  const Showing* own = state.find<Showing>({player, id});
  if (!own) own = state.find<Showing>(of_object(id));
  if (own && !own->is_shown) return false;
  const Object* group = object.carrier ? &place.objects[*object.carrier] : nullptr;
  const std::optional<bool> around = group ? shown_by_script(place, *group, group->id, state, player) : std::nullopt;
  return around || !own ? around : true;
}

Look look_of(const State& state, std::string_view object, PlayerId player) {
  const Look* shared = state.find<Look>(of_object(object));
  Look look = shared ? *shared : Look();
  if (const Look* own = state.find<Look>({player, object})) {
    look = {own->color ? own->color : look.color,
            own->label ? own->label : look.label,
            own->bar ? own->bar : look.bar,
            own->prompt ? own->prompt : look.prompt,
            own->text ? own->text : look.text,
            own->image ? own->image : look.image,
            own->stance ? own->stance : look.stance,
            look.cue,
            look.cue_began};
  }
  return look;
}

std::vector<const Item*> carried_by(const Content& content, const State& state, PlayerId player) {
  std::vector<const Item*> carried;
  const Loadout* loadout = state.find<Loadout>(of_player(player));
  if (!loadout) return carried;
  for (const std::string& id : loadout->equipped | std::views::reverse) {
    const Item* item = content.find_item(id);
    if (!item || !item->equipment || carried.size() == kMaxEquippedSlots) continue;
    const auto clashes = [&](const Item* other) {
      return other->equipment->slot == item->equipment->slot ||
             other->equipment->attachment == item->equipment->attachment;
    };
    if (std::ranges::none_of(carried, clashes)) carried.insert(carried.begin(), item);
  }
  return carried;
}

bool is_carried(const Content& content, const State& state, PlayerId player, std::string_view item) {
  return std::ranges::contains(carried_by(content, state, player), item, &Item::id);
}

std::vector<std::string> attachments_of(const Content& content, const State& state, PlayerId player) {
  std::vector<std::string> attachments;
  for (const Item* item : carried_by(content, state, player)) attachments.push_back(item->equipment->attachment);
  return attachments;
}

std::vector<const RowTable<Spawned>::value_type*> spawned_from(const State& state, std::string_view source,
                                                               std::string_view place) {
  const RowTable<Spawned>& all = state.all<Spawned>();
  const std::string prefix = concat(source, '\t');
  std::vector<const RowTable<Spawned>::value_type*> found;
  for (auto row = all.lower_bound(of_object(prefix)); row != all.end() && row->first.object.starts_with(prefix);
       ++row) {
    if (const std::string& in = row->second.value.place; in.empty() || in == place) found.push_back(&*row);
  }
  std::ranges::sort(found, {}, [](const auto* row) { return row->second.revision; });
  return found;
}

}  // namespace dw
