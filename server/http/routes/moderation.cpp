// Making rooms, and deciding who may be in them.

#include "authoring/drafting.h"
#include "http/arguments.h"
#include "http/route.h"
#include "simulation/saves/journey.h"
#include "storage/sql/creator_keys.h"

namespace dw {
namespace {

constexpr size_t kMaxLabelBytes = 128;
constexpr uint64_t kMaxPageRooms = 200;
constexpr uint64_t kDefaultInvitationHours = uint64_t{7} * 24;
constexpr uint64_t kMaxInvitationHours = uint64_t{366} * 24;
constexpr int64_t kHourMs = 3'600'000;

std::string link_to(const Services& services, std::string_view room) {
  return concat(services.settings.root, "/?room=", room);
}

json::object describe(const Services& services, const RoomEntry& room) {
  const RoomOptions& options = room.options;
  return {{"id", room.id},
          {"url", link_to(services, room.id)},
          {"kind", room.is_playtest ? "playtest" : (room.is_made() ? "made" : room.id)},
          {"label", room.label()},
          {"name", options.name},
          {"capacity", options.capacity == 0 ? json::value() : json::value(options.capacity)},
          {"locked", options.locked},
          {"revision", room.head.revision},
          {"hash", room.head.document.hex()}};
}

/// As `keyholder` has it. Null if it was not recorded.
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

/// Those who are in the world, and those who are muted or banned.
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

/// Those who left last, and those who first came last, in the order of their numbers. None of them is in `listed`.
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

/// What the body leaves out stays as it is.
Result<RoomOptions> read_options(const json::object& body, RoomOptions options) {
  if (body.contains("name")) options.name = DW_TRY(read_line(body, "name", kMaxLabelBytes));
  if (const json::value* capacity = body.if_contains("capacity")) {
    options.capacity =
        capacity->is_null() ? 0 : static_cast<uint32_t>(DW_TRY(read_count(body, "capacity", RoomSettings{}.capacity)));
  }
  options.locked = DW_TRY(read_flag(body, "locked")).value_or(options.locked);
  return options;
}

PlayerId player_of(const Call& call) { return static_cast<PlayerId>(call.number > UINT32_MAX ? 0 : call.number); }

HttpResponse done() { return json_response(json::object{}); }

}  // namespace

Result<HttpResponse> get_rooms(const Services& services, const Call& call) {
  const uint64_t offset = std::min<uint64_t>(DW_TRY(read_whole(call.request, "offset")).value_or(0), kMaxRooms);
  Directory& directory = services.site.stores().directory;
  json::array rooms;
  for (const RoomEntry& room : DW_TRY(directory.list(kMaxPageRooms, offset))) rooms.push_back(describe(services, room));
  const uint64_t count = DW_TRY(directory.count());
  const uint64_t next = offset + rooms.size();
  return json_response(json::object{{"rooms", rooms},
                                    {"count", count},
                                    {"limit", kMaxRooms},
                                    {"next", next < count ? json::value(next) : json::value()}});
}

Result<HttpResponse> post_room(const Services& services, const Call& call) {
  const json::object body = DW_TRY(read_body(call.request, {}, {"world", "name", "capacity", "locked"}));
  const std::string world = DW_TRY(read_line(body, "world", kMaxLabelBytes));
  const RoomOptions options = DW_TRY(read_options(body, {}));
  return json_response(
      describe(services, DW_TRY(services.site.publishing().make_room(world.empty() ? kDefaultRoom : world, options))));
}

Result<HttpResponse> get_room(const Services& services, const Call& call) {
  Directory& directory = services.site.stores().directory;
  json::object room = describe(services, DW_TRY(directory.find(call.room)));
  const std::vector<CreatorKey> keys = DW_TRY(services.site.stores().keys.list());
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
  const json::object body = DW_TRY(read_body(call.request, {}, {"name", "capacity", "locked"}));
  Directory& directory = services.site.stores().directory;
  RoomEntry room = DW_TRY(directory.find(call.room));
  room.options = DW_TRY(read_options(body, room.options));
  DW_TRY(directory.set_options(call.room, room.options));
  DW_TRY(services.site.rooms().refresh_rules(call.room));
  return json_response(describe(services, room));
}

Result<HttpResponse> delete_room(const Services& services, const Call& call) {
  if (!DW_TRY(services.site.stores().directory.find(call.room)).is_made()) {
    return fail(ErrorCode::Invalid, "a standing room stays, so lock it instead; a playtest's goes with the playtest");
  }
  return services.site.rooms().remove(call.room).transform(done);
}

Result<HttpResponse> post_invitation(const Services& services, const Call& call) {
  const json::object body = DW_TRY(read_body(call.request, {}, {"name", "hours"}));
  const std::string name = DW_TRY(read_line(body, "name", kMaxLabelBytes));
  const uint64_t hours =
      body.contains("hours") ? DW_TRY(read_count(body, "hours", kMaxInvitationHours)) : kDefaultInvitationHours;
  const IssuedInvitation issued =
      DW_TRY(services.site.room_access().invite(call.room, name, static_cast<int64_t>(hours) * kHourMs, call.key_id));
  json::object invitation = describe(issued.invitation, DW_TRY(services.site.stores().keys.list()));
  invitation["code"] = issued.code;
  invitation["url"] = concat(link_to(services, call.room), "&invite=", issued.code);
  return json_response(invitation);
}

Result<HttpResponse> delete_invitation(const Services& services, const Call& call) {
  return services.site.stores().directory.revoke(call.room, call.id).transform(done);
}

Result<HttpResponse> post_kick(const Services& services, const Call& call) {
  return services.site.room_access().kick(call.room, player_of(call)).transform(done);
}

Result<HttpResponse> patch_player(const Services& services, const Call& call) {
  const json::object body = DW_TRY(read_body(call.request, {}, {"muted", "banned"}));
  SanctionChange change;
  change.muted = DW_TRY(read_flag(body, "muted"));
  change.banned = DW_TRY(read_flag(body, "banned"));
  return json_response(describe(DW_TRY(services.site.room_access().sanction(call.room, player_of(call), change))));
}

}  // namespace dw
