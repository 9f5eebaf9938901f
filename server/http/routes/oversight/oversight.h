#pragma once

#include "http/route.h"

namespace dw {

/// The player whom a route's path names.
struct Accused {
  PlayerId player{};
  PlayerReport report;
  /// For the audit log.
  std::string title;
  std::string where;
};

// rooms.cpp
Result<Accused> find_accused(const Services& services, const Call& call);
Result<HttpResponse> get_moderated_rooms(const Services& services, const Call& call);
Result<HttpResponse> get_moderated_room(const Services& services, const Call& call);
Result<HttpResponse> post_moderated_kick(const Services& services, const Call& call);
Result<HttpResponse> patch_moderated_player(const Services& services, const Call& call);
Result<HttpResponse> post_ban(const Services& services, const Call& call);
Result<HttpResponse> get_bans(const Services& services, const Call& call);
Result<HttpResponse> delete_ban(const Services& services, const Call& call);

// records.cpp
Result<HttpResponse> get_audit_log(const Services& services, const Call& call);
Result<HttpResponse> get_analytics(const Services& services, const Call& call);

/// As audit(), for what concerns no one world.
Result<> audit_site(const Services& services, const Call& call, std::string_view action, std::string_view subject,
                    std::string_view detail = {});

}  // namespace dw
