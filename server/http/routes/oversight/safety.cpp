// What players do about each other: blocks and reports.

#include "base/wall_clock.h"
#include "hosting/oversight/bans.h"
#include "hosting/oversight/room_alias.h"
#include "http/arguments.h"
#include "http/endpoints.h"
#include "http/routes/oversight/oversight.h"
#include "storage/sql/oversight/reports.h"
#include "storage/sql/players/block_store.h"

namespace dw {
namespace {

constexpr std::string_view kReasons[] = {"harassment", "hate", "sexual", "threats", "spam", "cheating", "other"};
/// A page polls for them.
constexpr uint64_t kMaxListedReports = 50;
/// Within it, a second report of the same player takes the first's place.
constexpr int64_t kRepeatMs = 60'000;

Result<Session> find_caller(const Services& services, const Call& call) {
  const std::optional<Session> session =
      DW_TRY(services.site.room_access().resume_session(call.room, caller_of(call), false));
  if (!session || session->player == PlayerId{}) return fail(ErrorCode::Forbidden, "join the room first");
  return *session;
}

Result<Accused> find_other(const Services& services, const Call& call, const Session& caller) {
  const Accused other = DW_TRY(find_accused(services, call));
  if (other.player == caller.player) return fail(ErrorCode::Invalid, "that player is you");
  return other;
}

/// Nobody learns another's identity, which would tell them who that is in every other room.
Digest id_of(const Identity& identity, const Block& block) { return sha256(identity.hex() + block.blocked.hex()); }

Result<HttpResponse> list_blocks(const Services& services, const Call& call, const Identity& identity) {
  const Stores& stores = services.site.stores();
  const std::vector<Block> blocks = DW_TRY(BlockStore(stores.sql).list(identity));
  const std::vector<PlayerRecord> here = DW_TRY(stores.ledger.find_players(
      call.room, std::vector(std::from_range, blocks | std::views::transform(&Block::blocked))));
  json::array listed;
  for (const Block& block : blocks) {
    const auto player = std::ranges::find(here, block.blocked, &PlayerRecord::identity);
    listed.push_back(
        json::object{{"id", id_of(identity, block).hex()},
                     {"name", block.name},
                     {"since", block.since_ms},
                     {"player", player == here.end() ? json::value() : json::value(std::to_underlying(player->id))}});
  }
  return json_response(json::object{{"blocks", listed}, {"limit", kMaxBlocks}});
}

HttpResponse too_quick() {
  return too_many(
      concat("more than ", kComplaintsPerMinute, " blocks and reports a minute are coming from your address"));
}

Result<HttpResponse> get_blocks(const Services& services, const Call& call) {
  return list_blocks(services, call, DW_TRY(find_caller(services, call)).holder.identity);
}

Result<HttpResponse> put_block(const Services& services, const Call& call) {
  if (!services.complaints.take(call.request.client, now_ms())) return too_quick();
  Sql& sql = services.site.stores().sql;
  const Session caller = DW_TRY(find_caller(services, call));
  const Accused other = DW_TRY(find_other(services, call, caller));
  const std::optional<Identity> blocked = DW_TRY(Identities(sql).of_player(call.room, other.player));
  if (!blocked) return fail(ErrorCode::NotFound, "that player has deleted their data");
  DW_TRY(BlockStore(sql).add(caller.holder.identity, {*blocked, other.report.name, unix_time_ms()}));
  DW_TRY(services.site.rooms().refresh_rules(call.room));
  return list_blocks(services, call, caller.holder.identity);
}

Result<HttpResponse> delete_block(const Services& services, const Call& call) {
  if (!services.complaints.take(call.request.client, now_ms())) return too_quick();
  BlockStore store(services.site.stores().sql);
  const Identity identity = DW_TRY(find_caller(services, call)).holder.identity;
  for (const Block& block : DW_TRY(store.list(identity))) {
    if (id_of(identity, block) == call.hash) DW_TRY(store.lift(identity, block.blocked, unix_time_ms()));
  }
  DW_TRY(services.site.rooms().refresh_rules(call.room));
  return list_blocks(services, call, identity);
}

json::array describe(std::span<const SaidLine> lines) {
  json::array described;
  const int64_t clock_began = unix_time_ms() - std::llround(now_ms());
  for (const SaidLine& line : lines) {
    described.push_back(json::object{{"player", std::to_underlying(line.player)},
                                     {"name", line.name},
                                     {"text", line.text},
                                     {"whisper", line.to != PlayerId{}},
                                     {"time", clock_began + std::llround(line.at)}});
  }
  return described;
}

Result<HttpResponse> post_report(const Services& services, const Call& call) {
  if (!services.complaints.take(call.request.client, now_ms())) return too_quick();
  const json::object body = DW_TRY(read_body(call.request, {"reason"}, {"note"}));
  const std::string reason = DW_TRY(read_line(body, "reason", kMaxIdBytes));
  if (!std::ranges::contains(kReasons, reason)) {
    const std::string words(std::from_range, kReasons | std::views::join_with(std::string_view(", ")));
    return fail(ErrorCode::Invalid, "reason: expected one of ", words);
  }
  const std::string note = DW_TRY(read_line(body, "note", kMaxReportNoteBytes));

  Sql& sql = services.site.stores().sql;
  const Session caller = DW_TRY(find_caller(services, call));
  DW_TRY(check_not_banned(sql, caller.holder.identity, call.request.client));
  const Accused accused = DW_TRY(find_other(services, call, caller));
  HostedRoom* room = DW_TRY(services.site.rooms().find(call.room));
  const int64_t now = unique_time_ms();
  Report report{.id = sha256(concat(caller.token, call.room, ' ', call.number, ' ', now)),
                .reporter = caller.holder.identity,
                .reporter_name = DW_TRY(room->find_player(caller.player)).name,
                .room = call.room,
                .player = accused.player,
                .name = accused.report.name,
                .reason = reason,
                .note = note,
                .chat = canonical_json(describe(room->recent_chat(caller.player, accused.player))),
                .made_at_ms = now};
  for (const Report& earlier : DW_TRY(Reports(sql).made_by(report.reporter))) {
    if (earlier.room == report.room && earlier.player == report.player && now - earlier.made_at_ms < kRepeatMs)
      report.id = earlier.id;
  }
  DW_TRY(Reports(sql).add(report));
  return json_response(json::object{});
}

Result<HttpResponse> get_reports(const Services& services, const Call& call) {
  const uint64_t limit = std::min(DW_TRY(read_whole(call.request, "limit")).value_or(UINT64_MAX), kMaxListedReports);
  const Stores& stores = services.site.stores();
  Reports reports(stores.sql);
  json::array listed;
  for (const Report& report : DW_TRY(reports.list(limit, unix_time_ms()))) {
    const Result<RoomEntry> room = stores.directory.find(report.room);
    if (!room && room.error().code != ErrorCode::NotFound) return std::unexpected(room.error());
    listed.push_back(json::object{{"id", report.id.hex()},
                                  {"room", room ? json::value(room_alias(report.room)) : json::value()},
                                  {"label", room ? room->label() : ""},
                                  {"player", std::to_underlying(report.player)},
                                  {"name", report.name},
                                  {"by", report.reporter_name},
                                  {"reason", report.reason},
                                  {"note", report.note},
                                  {"chat", DW_TRY(parse_json(report.chat))},
                                  {"madeAt", report.made_at_ms}});
  }
  return json_response(json::object{{"reports", listed}, {"count", DW_TRY(reports.count(unix_time_ms()))}});
}

Result<HttpResponse> delete_report(const Services& services, const Call& call) {
  Sql& sql = services.site.stores().sql;
  DW_TRY(sql.transact([&]() -> Result<> {
    const Report closed = DW_TRY(Reports(sql).close(call.hash));
    return audit_site(services, call, "report.close", closed.name, closed.reason);
  }));
  return json_response(json::object{});
}

constexpr Endpoint kEndpoints[] = {
    {"GET", "/api/rooms/:room/blocks", Access::SameOrigin, Blocking{get_blocks}},
    {"PUT", "/api/rooms/:room/players/:number/block", Access::SameOrigin, Blocking{put_block}},
    {"DELETE", "/api/rooms/:room/blocks/:hash", Access::SameOrigin, Blocking{delete_block}},
    {"POST", "/api/rooms/:room/players/:number/report", Access::SameOrigin, Blocking{post_report}},
    {"GET", "/api/moderation/reports", Access::Moderator, Blocking{get_reports}},
    {"DELETE", "/api/moderation/reports/:hash", Access::Moderator, Blocking{delete_report}},
};

}  // namespace

std::span<const Endpoint> safety_endpoints() { return kEndpoints; }

}  // namespace dw
