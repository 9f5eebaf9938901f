#include "simulation/motion/track_migration.h"

namespace dw {
namespace {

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

void migrate_tracks(const LivePlace* before, const LivePlace& after, Tick tick, std::vector<Track>& tracks) {
  const auto keep = [&](Track track, const Track& fresh) {
    if (track != fresh) put_sorted(tracks, std::move(track));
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
}

}  // namespace dw
