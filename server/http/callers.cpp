#include "http/callers.h"

#include "hosting/oversight/room_alias.h"
#include "http/access.h"

namespace dw {
namespace {

/// Null for a room that there is not, which the route says in its own words.
Result<HostedWorld*> find_world_of(Site& site, std::string_view room) {
  const Result<RoomEntry> entry = site.stores().directory.find(room);
  if (entry) return site.worlds().find_by_key(entry->belonging.world);
  if (entry.error().code != ErrorCode::NotFound) return std::unexpected(entry.error());
  return nullptr;
}

Result<> check_moderator(Site& site, Call& call) {
  Sql& sql = site.stores().sql;
  call.creator.clear();
  if (!call.is_owner) {
    const std::optional<TokenHolder> holder = DW_TRY(Identities(sql).first_known(tokens_borne_by(call.request)));
    if (!holder || !holder->is_moderator)
      return fail(ErrorCode::Forbidden, "this takes a moderator who is signed in, or the owner's key");
    call.moderator = DW_TRY(sql.first("SELECT name FROM accounts WHERE identity = ?", {holder->identity}, text_column))
                         .value_or("?");
  }
  if (call.room.empty()) return {};
  call.room = DW_TRY(resolve_room_alias(sql, call.room));
  call.world = DW_TRY(find_world_of(site, call.room));
  return {};
}

}  // namespace

void enter_world(const Endpoint& route, Call& call, HostedWorld& world) {
  call.world = &world;
  if (route.path.starts_with("/api/authoring/development")) call.room = world.development_room();
}

Result<> check_caller(Site& site, const Endpoint& route, const std::optional<CreatorKey>& key, Call& call) {
  if (route.access == Access::Moderator) return check_moderator(site, call);
  if (route.access < Access::Keyholder) {
    const HostedWorld* world = key && !call.room.empty() ? DW_TRY(find_world_of(site, call.room)) : nullptr;
    if (world && world->key() != key->world) call.creator.clear();
    return {};
  }
  if (route.access == Access::Owner && !call.is_owner)
    return fail(ErrorCode::Forbidden, "this takes the owner's key, not a creator's");

  HostedWorld* own = key ? DW_TRY(site.worlds().find_by_key(key->world)) : nullptr;
  if (own && route.access == Access::Keyholder) return enter_world(route, call, *own), Result<>();
  if (!call.world_id.empty()) enter_world(route, call, *DW_TRY(site.worlds().find(call.world_id)));
  if (HostedWorld* of_room = call.room.empty() ? nullptr : DW_TRY(find_world_of(site, call.room))) call.world = of_room;
  if (!own || own == call.world) return {};
  return fail(ErrorCode::Forbidden, "this key is for the world ", quote(own->id()), ", not for ",
              quote(call.world->id()));
}

}  // namespace dw
