// What moderators do. Nothing here may give a private room's id away.

#include "base/wall_clock.h"
#include "hosting/oversight/room_alias.h"
#include "hosting/rooms/seating.h"
#include "http/arguments.h"
#include "http/routes/oversight/oversight.h"
#include "storage/sql/oversight/bans.h"
#include "storage/sql/oversight/moderators.h"
#include "storage/sql/players/avatar_store.h"
#include "storage/sql/players/room_players.h"
#include "storage/sql/worlds/world_store.h"

namespace dw {
namespace {

constexpr uint64_t kMaxBanHours = uint64_t{10} * 366 * 24;
constexpr int64_t kHourMs = 3'600'000;

json::object describe(const Services& services, const RoomEntry& room, std::span<const WorldEntry> worlds) {
  const auto world = std::ranges::find(worlds, room.belonging.world, &WorldEntry::key);
  const bool is_open = room.is_public() && !room.is_made() && !room.options.locked;
  return {{"id", room_alias(room.id)},
          {"label", room.label()},
          {"name", room.options.name},
          {"kind", room.kind()},
          {"world", world == worlds.end() ? "" : world->id},
          {"url", is_open ? json::value(concat(services.settings.root, "/?room=", room.id)) : json::value()}};
}

json::object describe(const Ban& ban) {
  return {{"id", ban.identity.hex()}, {"name", ban.name},
          {"reason", ban.reason},     {"by", ban.made_by.empty() ? json::value() : json::value(ban.made_by)},
          {"madeAt", ban.made_at_ms}, {"until", ban.until_ms == 0 ? json::value() : json::value(ban.until_ms)}};
}

PlayerId number_of(const json::value& player) { return PlayerId{player.at("id").to_number<uint32_t>()}; }

/// Those who are present come first, and then the others, the newest first.
Result<json::array> list_everybody(const Services& services, const std::string& room) {
  json::array players = DW_TRY(list_players(services, room));
  for (const json::value& departed : DW_TRY(list_departed(services, room, players))) {
    players.push_back(departed);
    players.back().get_object().insert({{"present", false}, {"muted", false}});
  }
  std::ranges::sort(players, {}, [](const json::value& player) {
    const auto number = player.at("id").to_number<int64_t>();
    return player.at("present").get_bool() ? std::pair(0, number) : std::pair(1, -number);
  });
  return players;
}

/// Says of each whether they are a moderator, or banned from the site.
Result<> add_standings(Sql& sql, std::string_view room, json::array& players) {
  std::vector<PlayerId> numbers;
  for (const json::value& player : players) numbers.push_back(number_of(player));
  std::map<PlayerId, Identity> identities = DW_TRY(identify_players(sql, room, numbers));
  std::set<Identity> moderators;
  for (const Moderator& moderator : DW_TRY(Moderators(sql).list())) moderators.insert(moderator.identity);
  std::set<Identity> banned;
  for (const Ban& ban : DW_TRY(Bans(sql).list(unix_time_ms()))) banned.insert(ban.identity);
  const std::map<Identity, Digest> avatars =
      DW_TRY(AvatarStore(sql).worn_in(room, std::vector(std::from_range, identities | std::views::values)));

  for (json::value& player : players) {
    const Identity identity = identities[number_of(player)];
    json::object& fields = player.get_object();
    // That is the room's own ban, which is the owner's business.
    fields.erase("banned");
    fields["moderator"] = moderators.contains(identity);
    fields["ban"] = banned.contains(identity) ? json::value(identity.hex()) : json::value();
    fields["avatar"] = avatars.contains(identity) ? json::value(avatars.at(identity).hex()) : json::value();
  }
  return {};
}

}  // namespace

Result<Accused> find_accused(const Services& services, const Call& call) {
  if (call.number > UINT32_MAX) return fail(ErrorCode::NotFound, "the room has no player ", call.number);
  const auto player = static_cast<PlayerId>(call.number);
  HostedRoom* room = DW_TRY(services.site.rooms().find(call.room));
  const PlayerReport report = DW_TRY(room->find_player(player));
  return Accused{player, report, concat(report.name, " (no. ", call.number, ')'), "in " + room->label()};
}

Result<HttpResponse> get_moderated_rooms(const Services& services, const Call&) {
  const Stores& stores = services.site.stores();
  const std::vector<WorldEntry> worlds = DW_TRY(WorldStore(stores.sql).list());
  json::array rooms;
  std::map<std::string, uint64_t> counts = DW_TRY(count_players(stores, services.site.rooms()));
  for (const std::string& id : DW_TRY(services.site.rooms().loaded())) {
    const Result<RoomEntry> entry = stores.directory.find(id);
    // It has just been deleted.
    if (!entry && entry.error().code == ErrorCode::NotFound) continue;
    json::value& travelers = rooms.emplace_back(describe(services, DW_TRY(entry), worlds)).get_object()["travelers"];
    if (const HostedRoom* here = services.site.rooms().find_loaded(id)) {
      travelers = here->status().health.travelers;
    } else if (entry->is_public()) {
      travelers = counts[id];
    }
  }
  // The order is not by the number of travelers, lest a row move as it is being pressed.
  std::ranges::sort(rooms, {}, [](const json::value& room) {
    return std::tuple(room.at("travelers") == 0, std::string_view(room.at("world").get_string()),
                      std::string_view(room.at("label").get_string()));
  });
  return json_response(json::object{{"rooms", rooms}});
}

Result<HttpResponse> get_moderated_room(const Services& services, const Call& call) {
  const Stores& stores = services.site.stores();
  const RoomEntry entry = DW_TRY(stores.directory.find(call.room));
  json::object room = describe(services, entry, DW_TRY(WorldStore(stores.sql).list()));
  json::array players = DW_TRY(list_everybody(services, call.room));
  DW_TRY(add_standings(stores.sql, call.room, players));
  room["players"] = std::move(players);
  return json_response(room);
}

Result<HttpResponse> post_moderated_kick(const Services& services, const Call& call) {
  const Accused accused = DW_TRY(find_accused(services, call));
  DW_TRY(services.site.room_access().kick(call.room, accused.player, "a moderator has sent you away"));
  DW_TRY(audit(services, call, "player.kick", accused.title, accused.where));
  return json_response(json::object{});
}

Result<HttpResponse> patch_moderated_player(const Services& services, const Call& call) {
  const bool muted = *DW_TRY(read_flag(DW_TRY(read_body(call.request, {"muted"})), "muted"));
  const Accused accused = DW_TRY(find_accused(services, call));
  SanctionChange change;
  change.muted = muted;
  const Sanction sanction = DW_TRY(services.site.room_access().sanction(call.room, accused.player, change));
  DW_TRY(audit(services, call, muted ? "player.mute" : "player.unmute", accused.title, accused.where));
  return json_response(json::object{{"id", call.number}, {"name", sanction.name}, {"muted", sanction.muted}});
}

Result<HttpResponse> post_ban(const Services& services, const Call& call) {
  const json::object body = DW_TRY(read_body(call.request, {}, {"hours", "reason"}));
  const bool is_for_good = !body.contains("hours") || body.at("hours").is_null();
  const auto hours = static_cast<int64_t>(is_for_good ? 0 : DW_TRY(read_count(body, "hours", kMaxBanHours)));
  const std::string reason = DW_TRY(read_line(body, "reason", kMaxBanReasonBytes));
  const Accused accused = DW_TRY(find_accused(services, call));

  Sql& sql = services.site.stores().sql;
  const std::optional<Identity> identity = DW_TRY(Identities(sql).of_player(call.room, accused.player));
  if (!identity) return fail(ErrorCode::NotFound, "that player has deleted their data");
  const int64_t now = unique_time_ms();
  const Ban ban{.identity = *identity,
                .name = accused.report.name,
                .reason = reason,
                .made_by = call.moderator,
                .made_at_ms = now,
                .until_ms = is_for_good ? 0 : now + hours * kHourMs,
                .room = call.room,
                .address_hash = accused.report.address_hash};
  DW_TRY(sql.transact([&]() -> Result<> {
    if (DW_TRY(Moderators(sql).contains(ban.identity))) {
      return fail(ErrorCode::Forbidden, "a moderator cannot be banned; the owner must take that role away first");
    }
    DW_TRY(Bans(sql).add(ban));
    DW_TRY(Identities(sql).send_away(ban.identity, short_ban_notice(ban)));
    return audit_site(services, call, "player.ban", ban.name,
                      concat(accused.where, ", ", ban_term(ban), reason.empty() ? "" : ": ", reason));
  }));
  return json_response(describe(ban));
}

Result<HttpResponse> get_bans(const Services& services, const Call&) {
  json::array bans;
  for (const Ban& ban : DW_TRY(Bans(services.site.stores().sql).list(unix_time_ms()))) bans.push_back(describe(ban));
  return json_response(json::object{{"bans", bans}, {"limit", kMaxBans}});
}

Result<HttpResponse> delete_ban(const Services& services, const Call& call) {
  Sql& sql = services.site.stores().sql;
  DW_TRY(sql.transact([&]() -> Result<> {
    const Ban lifted = DW_TRY(Bans(sql).lift(call.hash, unix_time_ms()));
    return audit_site(services, call, "player.unban", lifted.name);
  }));
  return json_response(json::object{});
}

}  // namespace dw
