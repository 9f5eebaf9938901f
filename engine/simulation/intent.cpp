#include "simulation/intent.h"

#include "core/overloaded.h"

namespace dw {
namespace {

/// Metres. An intent can overtake the few inputs that brought its traveler into reach.
constexpr float kReachSlack = 0.75F;

}  // namespace

EntityRevision target_revision(const Belongings& belongings, PlayerId player, const Action& action) {
  return std::visit(Overloaded{[&](const Take& take) { return belongings.item_revision(take.item); },
                               [&](const Equip&) { return belongings.loadout_revision(player); }},
                    action);
}

Result<> perform(const Content& content, Belongings& belongings, const Agent& agent, const Action& action,
                 EntityRevision expected) {
  const Item* item = std::visit([&](const auto& named) { return content.find_item(named.item); }, action);
  if (!item) return fail(ErrorCode::NotFound, "that is no longer here");
  const bool current = target_revision(belongings, agent.player, action) == expected;

  if (const Equip* equip = std::get_if<Equip>(&action)) {
    if (!current) return fail(ErrorCode::Conflict, "what you carry has just changed");
    return belongings.equip(content, *item, agent.player, equip->carried);
  }
  if (!current) return fail(ErrorCode::Conflict, "someone else got to the ", item->name, " first");
  if (item->place != agent.place ||
      (content.find_place(item->place)->find_object(item->id)->pose.position - agent.center).Length() >
          item->reach + kReachSlack) {
    return fail(ErrorCode::Invalid, "the ", item->name, " is out of reach");
  }
  return belongings.take(*item, agent.player);
}

}  // namespace dw
