// Making rooms, and deciding who may be in them.

#include "authoring/drafting.h"
#include "http/arguments.h"
#include "http/route.h"
#include "simulation/saves/journey.h"
#include "storage/sql/worlds/creator_keys.h"

namespace dw {
namespace {

constexpr size_t kMaxLabelBytes = 128;
constexpr uint64_t kMaxPageRooms = 200;
constexpr uint64_t kDefaultInvitationHours = uint64_t{7} * 24;
constexpr uint64_t kMaxInvitationHours = uint64_t{366} * 24;
constexpr int64_t kHourMs = 3'600'000;

std::string link_to(const Services& services, const Call& call, std::string_view room) {
  return concat(link_to_world(services, *call.world), "?room=", room);
}

json::object describe(const Services& services, const Call& call, const RoomEntry& room) {
  const RoomOptions& options = room.options;
  return {{"id", room.id},
          {"url", link_to(services, call, room.id)},
          {"kind", room.kind()},
          {"world", call.world->id()},
          {"public", room.is_public()},
          {"label", room.label()},
          {"name", options.name},
          {"capacity", options.capacity == 0 ? json::value() : json::value(options.capacity)},
          {"locked", options.locked},
          {"needsAccount", options.needs_account},
          {"voice", options.allows_voice},
          {"revision", room.head.revision},
          {"hash", room.head.document.hex()}};
}

/// Null if it was not recorded.
json::value describe_maker(const Invitation& invitation, std::span<const CreatorKey> keys) {
  const auto key = std::ranges::find(keys, invitation.maker, &CreatorKey::id);
  if (key == keys.end() && invitation.maker != kOwnerMaker) return nullptr;
  return json::object{{"owner", key == keys.end()}, {"name", key == keys.end() ? "" : key->name}};
}

json::object describe(const Invitation& invitation, std::span<const CreatorKey> keys) {
  return {{"id", invitation.id},
          {"madeBy", describe_maker(invitation, keys)},
          {"name", invitation.name},
          {"createdAt", invitation.created_at_ms},
          {"expiresAt", invitation.expires_at_ms}};
}

json::object describe(const Sanction& player) {
  return {{"id", std::to_underlying(player.player)},
          {"name", player.name},
          {"muted", player.muted},
          {"banned", player.banned}};
}

/// What the body leaves out stays as it is.
Result<RoomOptions> read_options(const json::object& body, RoomOptions options) {
  if (body.contains("name")) options.name = DW_TRY(read_line(body, "name", kMaxLabelBytes));
  if (const json::value* capacity = body.if_contains("capacity")) {
    options.capacity =
        capacity->is_null() ? 0 : static_cast<uint32_t>(DW_TRY(read_count(body, "capacity", RoomSettings{}.capacity)));
  }
  options.locked = DW_TRY(read_flag(body, "locked")).value_or(options.locked);
  options.needs_account = DW_TRY(read_flag(body, "needsAccount")).value_or(options.needs_account);
  options.allows_voice = DW_TRY(read_flag(body, "voice")).value_or(options.allows_voice);
  return options;
}

PlayerId player_of(const Call& call) { return static_cast<PlayerId>(call.number > UINT32_MAX ? 0 : call.number); }

/// Of something that was done in the call's room.
Result<> audit_in_room(const Services& services, const Call& call, std::string_view action, std::string_view subject) {
  return audit(services, call, action, subject,
               "in " + DW_TRY(services.site.stores().directory.find(call.room)).label());
}

HttpResponse done() { return json_response(json::object{}); }

}  // namespace

Result<json::array> list_players(const Services& services, const std::string& room) {
  std::map<PlayerId, std::pair<Sanction, bool>> players;
  for (const Sanction& sanction : DW_TRY(services.site.stores().directory.sanctions(room))) {
    players[sanction.player] = {sanction, false};
  }
  if (const Result<HostedRoom*> hosted = services.site.rooms().find(room)) {
    for (const TravelerList list = (*hosted)->travelers(); const TravelerReport& traveler : *list) {
      auto& [player, is_present] = players[traveler.player];
      player.player = traveler.player;
      player.name = traveler.name;
      is_present = true;
    }
  }
  json::array listed;
  for (const auto& [id, entry] : players)
    listed.emplace_back(describe(entry.first)).get_object()["present"] = entry.second;
  return listed;
}

Result<json::array> list_departed(const Services& services, const std::string& room, const json::array& listed) {
  std::map<PlayerId, std::string> names;
  for (const PlayerRecord& record : DW_TRY(services.site.stores().ledger.newest_players(room, kMaxDepartures))) {
    const Result<Journey> journey = decode_journey(record.journey);
    if (journey && journey->whereabouts) names[record.id] = journey->name;
  }
  if (const Result<HostedRoom*> hosted = services.site.rooms().find(room)) {
    for (const auto& [player, name] : (*hosted)->departures()) names[player] = name;
  }
  for (const json::value& player : listed) names.erase(PlayerId{player.at("id").to_number<uint32_t>()});
  json::array departed;
  for (const auto& [player, name] : names)
    departed.push_back(json::object{{"id", std::to_underlying(player)}, {"name", name}});
  return departed;
}

Result<HttpResponse> get_rooms(const Services& services, const Call& call) {
  const uint64_t offset = std::min<uint64_t>(DW_TRY(read_whole(call.request, "offset")).value_or(0), kMaxRooms);
  Directory& directory = services.site.stores().directory;
  json::array rooms;
  for (const RoomEntry& room : DW_TRY(directory.list(call.world->key(), kMaxPageRooms, offset)))
    rooms.push_back(describe(services, call, room));
  const uint64_t count = DW_TRY(directory.count(call.world->key()));
  const uint64_t next = offset + rooms.size();
  return json_response(json::object{{"rooms", rooms},
                                    {"count", count},
                                    {"limit", kMaxRooms},
                                    {"next", next < count ? json::value(next) : json::value()}});
}

Result<HttpResponse> post_room(const Services& services, const Call& call) {
  const json::object body =
      DW_TRY(read_body(call.request, {}, {"world", "name", "capacity", "locked", "needsAccount", "voice"}));
  const std::string world = DW_TRY(read_line(body, "world", kMaxLabelBytes));
  const RoomOptions options = DW_TRY(read_options(body, {}));
  const RoomEntry room =
      DW_TRY(call.world->publishing().make_room(world.empty() ? default_room_of(call.world->key()) : world, options));
  DW_TRY(audit(services, call, "room.create", room.label(), options.name));
  return json_response(describe(services, call, room));
}

Result<HttpResponse> get_room(const Services& services, const Call& call) {
  Directory& directory = services.site.stores().directory;
  json::object room = describe(services, call, DW_TRY(directory.find(call.room)));
  const std::vector<CreatorKey> keys = DW_TRY(call.world->stores().keys.list());
  json::array invitations;
  for (const Invitation& each : DW_TRY(directory.invitations(call.room, unix_time_ms())))
    invitations.push_back(describe(each, keys));
  room["invitations"] = std::move(invitations);
  const json::array players = DW_TRY(list_players(services, call.room));
  room["players"] = players;
  room["departed"] = DW_TRY(list_departed(services, call.room, players));
  const Result<HostedRoom*> hosted = services.site.rooms().find(call.room);
  const SharedWorld world = hosted ? (*hosted)->status().world : nullptr;
  room["title"] = world ? json::value(world->content->title) : json::value();
  return json_response(room);
}

Result<HttpResponse> patch_room(const Services& services, const Call& call) {
  const json::object body =
      DW_TRY(read_body(call.request, {}, {"name", "capacity", "locked", "needsAccount", "voice"}));
  Directory& directory = services.site.stores().directory;
  RoomEntry room = DW_TRY(directory.find(call.room));
  room.options = DW_TRY(read_options(body, room.options));
  DW_TRY(directory.set_options(call.room, room.options));
  DW_TRY(services.site.rooms().refresh_rules(call.room));
  DW_TRY(audit(services, call, "room.change", room.label(), canonical_json(body)));
  return json_response(describe(services, call, room));
}

Result<HttpResponse> delete_room(const Services& services, const Call& call) {
  const RoomEntry room = DW_TRY(services.site.stores().directory.find(call.room));
  if (!room.is_made() && !is_overflow_room(room.id)) {
    return fail(ErrorCode::Invalid, "a standing room stays, so lock it instead; a playtest's goes with the playtest");
  }
  DW_TRY(services.site.rooms().remove(call.room));
  return audit(services, call, "room.delete", room.label(), room.options.name).transform(done);
}

Result<HttpResponse> post_invitation(const Services& services, const Call& call) {
  const json::object body = DW_TRY(read_body(call.request, {}, {"name", "hours"}));
  const std::string name = DW_TRY(read_line(body, "name", kMaxLabelBytes));
  const uint64_t hours =
      body.contains("hours") ? DW_TRY(read_count(body, "hours", kMaxInvitationHours)) : kDefaultInvitationHours;
  const IssuedInvitation issued =
      DW_TRY(services.site.room_access().invite(call.room, name, static_cast<int64_t>(hours) * kHourMs, call.key_id));
  DW_TRY(audit_in_room(services, call, "invitation.issue", name.empty() ? issued.invitation.id : name));
  json::object invitation = describe(issued.invitation, DW_TRY(call.world->stores().keys.list()));
  invitation["code"] = issued.code;
  invitation["url"] = concat(link_to(services, call, call.room), "&invite=", issued.code);
  return json_response(invitation);
}

Result<HttpResponse> delete_invitation(const Services& services, const Call& call) {
  DW_TRY(services.site.stores().directory.revoke(call.room, call.id));
  return audit_in_room(services, call, "invitation.revoke", call.id).transform(done);
}

Result<HttpResponse> post_kick(const Services& services, const Call& call) {
  const PlayerReport player = DW_TRY(DW_TRY(services.site.rooms().find(call.room))->find_player(player_of(call)));
  DW_TRY(services.site.room_access().kick(call.room, player_of(call)));
  return audit_in_room(services, call, "player.kick", player.name).transform(done);
}

Result<HttpResponse> patch_player(const Services& services, const Call& call) {
  const json::object body = DW_TRY(read_body(call.request, {}, {"muted", "banned"}));
  SanctionChange change;
  change.muted = DW_TRY(read_flag(body, "muted"));
  change.banned = DW_TRY(read_flag(body, "banned"));
  const Sanction sanction = DW_TRY(services.site.room_access().sanction(call.room, player_of(call), change));
  if (change.muted)
    DW_TRY(audit_in_room(services, call, sanction.muted ? "player.mute" : "player.unmute", sanction.name));
  if (change.banned) DW_TRY(audit_in_room(services, call, sanction.banned ? "room.ban" : "room.unban", sanction.name));
  return json_response(describe(sanction));
}

}  // namespace dw
