#include "http/route.h"

namespace dw {

std::string link_to_world(const Services& services, const HostedWorld& world) {
  return concat(services.settings.root, '/', world.key());
}

AuditEntry audit_entry(const Call& call, std::string_view action, std::string_view subject, std::string_view detail) {
  return {.at_ms = unix_time_ms(),
          .world = call.world ? std::optional(call.world->key()) : std::nullopt,
          .role = call.is_owner ? "owner" : (call.moderator.empty() ? "creator" : "moderator"),
          .who = call.moderator.empty() ? call.creator : call.moderator,
          .action = std::string(action),
          .subject = std::string(subject),
          .detail = std::string(detail)};
}

Result<> audit(const Services& services, const Call& call, std::string_view action, std::string_view subject,
               std::string_view detail) {
  return AuditLog(services.site.stores().sql).add(audit_entry(call, action, subject, detail));
}

}  // namespace dw
