// Naming moderators, and the list of the routes by which a site is run.

#include "http/routes/oversight/oversight.h"

#include "accounts/accounts.h"
#include "base/wall_clock.h"
#include "http/arguments.h"
#include "http/endpoints.h"
#include "storage/sql/oversight/moderators.h"

namespace dw {
namespace {

constexpr size_t kMaxTypedNameBytes = 256;

json::object describe(const Moderator& moderator) {
  return {{"id", moderator.identity.hex()}, {"name", moderator.name}, {"since", moderator.since_ms}};
}

Result<HttpResponse> get_moderators(const Services& services, const Call&) {
  json::array moderators;
  for (const Moderator& each : DW_TRY(Moderators(services.site.stores().sql).list()))
    moderators.push_back(describe(each));
  return json_response(json::object{{"moderators", moderators}, {"limit", kMaxModerators}});
}

Result<HttpResponse> post_moderator(const Services& services, const Call& call) {
  const std::string name = DW_TRY(read_line(DW_TRY(read_body(call.request, {"name"})), "name", kMaxTypedNameBytes));
  const Account account = DW_TRY(services.accounts.find(name));
  const Moderator moderator{account.identity, account.name, unix_time_ms()};
  Sql& sql = services.site.stores().sql;
  DW_TRY(sql.transact([&]() -> Result<> {
    DW_TRY(Moderators(sql).add(moderator));
    return audit_site(services, call, "moderator.add", moderator.name);
  }));
  return json_response(describe(moderator));
}

Result<HttpResponse> delete_moderator(const Services& services, const Call& call) {
  Sql& sql = services.site.stores().sql;
  DW_TRY(sql.transact([&]() -> Result<> {
    const Moderator removed = DW_TRY(Moderators(sql).remove(call.hash));
    return audit_site(services, call, "moderator.remove", removed.name);
  }));
  return json_response(json::object{});
}

constexpr auto kOversightRoutes = std::to_array<Endpoint>({
    {"GET", "/api/authoring/moderators", Access::Owner, Blocking{get_moderators}},
    {"POST", "/api/authoring/moderators", Access::Owner, Blocking{post_moderator}},
    {"DELETE", "/api/authoring/moderators/:hash", Access::Owner, Blocking{delete_moderator}},
    {"GET", "/api/authoring/audit", Access::Editor, Blocking{get_audit_log}},
    {"GET", "/api/authoring/analytics", Access::Editor, Blocking{get_analytics}},
    {"GET", "/api/moderation/rooms", Access::Moderator, Blocking{get_moderated_rooms}},
    {"GET", "/api/moderation/rooms/:room", Access::Moderator, Blocking{get_moderated_room}},
    {"PATCH", "/api/moderation/rooms/:room/players/:number", Access::Moderator, Blocking{patch_moderated_player}},
    {"POST", "/api/moderation/rooms/:room/players/:number/kick", Access::Moderator, Blocking{post_moderated_kick}},
    {"POST", "/api/moderation/rooms/:room/players/:number/ban", Access::Moderator, Blocking{post_ban}},
    {"GET", "/api/moderation/bans", Access::Moderator, Blocking{get_bans}},
    {"DELETE", "/api/moderation/bans/:hash", Access::Moderator, Blocking{delete_ban}},
});

}  // namespace

Result<> audit_site(const Services& services, const Call& call, std::string_view action, std::string_view subject,
                    std::string_view detail) {
  AuditEntry entry = audit_entry(call, action, subject, detail);
  entry.world.reset();
  return AuditLog(services.site.stores().sql).add(entry);
}

std::span<const Endpoint> oversight_endpoints() { return kOversightRoutes; }

}  // namespace dw
