#pragma once

#include <tuple>

#include "components/ground/conveyor.h"
#include "components/ground/ladder.h"
#include "components/ground/launch.h"
#include "components/looks/particles.h"
#include "components/looks/signs.h"
#include "components/roles/door.h"
#include "components/roles/npc.h"
#include "components/roles/pickup.h"
#include "components/roles/platform.h"
#include "components/roles/portal.h"
#include "components/roles/prop.h"
#include "components/roles/seat.h"
#include "components/roles/trigger.h"
#include "components/rules/interaction.h"
#include "components/rules/scripted.h"
#include "components/sounds/music_zone.h"
#include "components/sounds/voice_zone.h"
#include "components/terrain/terrain.h"

namespace dw {

/// The components of some objects: a list of each kind, sorted by `object`, which is an index into those objects.
template <class... Kinds>
class ComponentLists {
 public:
  template <class Kind>
  const std::vector<Kind>& all() const {
    return std::get<std::vector<Kind>>(lists_);
  }

  /// Null if the object has none.
  template <class Kind>
  const Kind* find(uint32_t object) const {
    const auto found = std::ranges::lower_bound(all<Kind>(), object, {}, &Kind::object);
    return found != all<Kind>().end() && found->object == object ? &*found : nullptr;
  }

  template <class Kind>
  std::vector<Kind>& edit() {
    return std::get<std::vector<Kind>>(lists_);
  }

  /// Calls `visit.template operator()<Kind>()` for each kind.
  template <class Visit>
  static void for_each_kind(const Visit& visit) {
    (visit.template operator()<Kinds>(), ...);
  }

 private:
  std::tuple<std::vector<Kinds>...> lists_;
};

/// Every kind, in the order that the inspector and the Add menu show them.
using Components =
    ComponentLists<Interactive, Text, Poster, Particles, MusicZone, VoiceZone, Terrain, Platform, Door, Pickup, Prop,
                   Npc, Trigger, Portal, Launch, Conveyor, Ladder, Seat, Scripted, Movable>;

}  // namespace dw
