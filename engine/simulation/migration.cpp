#include "simulation/migration.h"

#include <algorithm>

#include "core/sorted.h"

namespace dw {
namespace {

const Template* find_template(const Content& content, std::string_view id) {
  const Mechanism* listed = find_sorted(content.mechanisms, id);
  return listed ? find_sorted(content.find_place(listed->place)->templates, id) : nullptr;
}

Result<> check_template(const Story& story, std::string_view id, const Content& before, const Content& after) {
  const auto refuse = [&](const auto&... rule) {
    return fail(ErrorCode::Incompatible, "the template ", quote(id), " ", rule...,
                " while something spawned from it exists");
  };
  const Template* old = find_template(before, id);
  const Template* next = find_template(after, id);
  if (!old) return {};
  if (!next) return refuse("cannot be removed");
  if (find_sorted(before.mechanisms, id)->place != find_sorted(after.mechanisms, id)->place) {
    return refuse("cannot move to another place");
  }
  if (!old->find<Prop>() != !next->find<Prop>()) return refuse("cannot become a prop, or stop being one,");
  const auto count = std::ranges::count(story.spawned, id, &Spawned::source);
  if (std::cmp_less(next->limit, count)) return refuse("cannot have a limit under ", count);
  return {};
}

bool has_prop(const Story& story, const Content& content, const Handling& handling) {
  const Place* place = content.find_place(handling.place);
  return place && (place->find<Prop>(handling.id) || find_sorted(story.spawned, handling.id));
}

/// Drops the oldest entries for which `is_dormant`, beyond the limit.
template <class Entry, class IsDormant>
void limit_dormant(std::vector<Entry>& store, IsDormant is_dormant) {
  if (store.size() <= kMaxDormant) return;
  std::vector<EntityRevision> ages;
  for (const Entry& entry : store) {
    if (is_dormant(entry.id)) ages.push_back(entry.revision);
  }
  if (ages.size() <= kMaxDormant) return;
  std::ranges::sort(ages, std::greater());
  std::erase_if(store, [&](const Entry& entry) { return entry.revision <= ages[kMaxDormant] && is_dormant(entry.id); });
}

Track restarted(const Track& track, Tick tick, int64_t phase) {
  return {track.id, {{tick, phase, track.span_at(tick).rate}}, track.blocked};
}

Track migrate_track(const Track* old, const Route* old_route, const Track& fresh, const Route& route, Tick tick) {
  if (!old_route) return restarted(fresh, tick, 0);
  return *old_route == route ? *old : restarted(*old, tick, route.phase_like(*old_route, old->phase_at(tick)));
}

Track migrate_track(const Body* old, const Body& fresh, Tick tick) {
  if (fresh.route) {
    return migrate_track(old ? &old->track : nullptr, old ? old->route : nullptr, fresh.track, *fresh.route, tick);
  }
  if (!fresh.door || !old || !old->door) return fresh.track;
  if (old->door->ticks == fresh.door->ticks) return old->track;
  return restarted(old->track, tick, old->phase_at(tick) * fresh.door->ticks / old->door->ticks);
}

const LiveNpc* find_npc(const LivePlace* place, std::string_view id) {
  if (!place) return nullptr;
  const auto found = std::ranges::find(place->npcs(), id, [](const LiveNpc& npc) { return npc.track.id; });
  return found == place->npcs().end() ? nullptr : &*found;
}

}  // namespace

Result<> check_migratable(const Story& story, const Content& before, const Content& after) {
  DW_TRY(story.belongings.check_against(after));
  std::string_view checked;
  for (const Spawned& spawned : story.spawned) {
    if (std::exchange(checked, spawned.source) != spawned.source) DW_TRY(check_template(story, checked, before, after));
  }
  for (const Handling& handling : story.props) {
    if (handling.holder == PlayerId{} || has_prop(story, after, handling)) continue;
    return fail(ErrorCode::Incompatible, "the prop ", quote(handling.id), " cannot be removed while someone holds it");
  }
  return {};
}

Story migrate_story(Story story, const Content& after) {
  std::erase_if(story.props, [&](const Handling& handling) { return !has_prop(story, after, handling); });
  limit_dormant(story.belongings.items, [&](const std::string& id) { return !after.find_item(id); });
  limit_dormant(story.flags, [&](const std::string& id) { return !std::ranges::binary_search(after.flags, id); });
  limit_dormant(story.mechanisms, [&](const std::string& id) { return !find_sorted(after.mechanisms, id); });
  limit_dormant(story.spent, [&](std::string_view id) {
    const std::string_view object = id.substr(0, id.find('\t'));
    return std::ranges::none_of(after.places,
                                [&](const PlaceEntry& entry) { return entry.place->find_object(object); });
  });
  return story;
}

void migrate_movement(const LivePlace* before, const LivePlace& after, Tick tick, Movement& movement) {
  const auto keep = [&](Track track, const Track& fresh) {
    if (track != fresh) put_sorted(movement.tracks, std::move(track));
  };
  for (const Body& body : after.bodies()) {
    keep(migrate_track(before ? before->find_body(body.key) : nullptr, body, tick), body.track);
  }
  for (const LiveNpc& npc : after.npcs()) {
    if (!npc.npc->route) continue;
    const LiveNpc* old = find_npc(before, npc.track.id);
    const Route* old_route = old && old->npc->route ? &*old->npc->route : nullptr;
    keep(migrate_track(old ? &old->track : nullptr, old_route, npc.track, *npc.npc->route, tick), npc.track);
  }
  for (const LiveProp& prop : after.props()) {
    const LiveProp* old = before ? before->find_prop(prop.id) : nullptr;
    // A creator who moves a prop means it to be there.
    const bool unmoved = old && Placement::of(old->home) == Placement::of(prop.home);
    if (unmoved && old->state != prop.state) put_sorted(movement.props, old->state);
  }
}

}  // namespace dw
