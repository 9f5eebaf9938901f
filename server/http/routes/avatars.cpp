// The avatars that players upload.

#include "authoring/assets/avatar_fitting.h"
#include "base/wall_clock.h"
#include "hosting/oversight/bans.h"
#include "http/endpoints.h"
#include "http/responses.h"
#include "http/routes/oversight/oversight.h"

namespace dw {
namespace {

/// The caller, in the world of a room that takes uploads or once did.
struct Wearer {
  Identity identity;
  WorldKey world;
};

Result<Wearer> find_wearer(const Services& services, const Call& call) {
  const Stores& stores = services.site.stores();
  const Caller caller = caller_of(call);
  const RoomEntry room = DW_TRY(stores.directory.find(call.room));
  const std::optional<Session> session = DW_TRY(services.site.room_access().resume_session(call.room, caller, false));
  if (!session) return fail(ErrorCode::Forbidden, "only a player has an avatar; join the room first");
  return Wearer{session->holder.identity, room.belonging.world};
}

HttpResponse describe(const std::optional<Digest>& file) {
  return json_response(json::object{{"sha256", file ? json::value(file->hex()) : json::value()},
                                    {"maxBytes", kMaxAvatarBytes},
                                    {"maxTriangles", kMaxAvatarTriangles}});
}

Result<std::optional<Digest>> find_worn(Sql& sql, std::string_view room, const Identity& identity) {
  const std::map<Identity, Digest> worn = DW_TRY(AvatarStore(sql).worn_in(room, std::array{identity}));
  return worn.empty() ? std::nullopt : std::optional(worn.begin()->second);
}

Result<HttpResponse> get_own(const Services& services, const Call& call) {
  const Result<Wearer> wearer = find_wearer(services, call);
  if (!wearer && wearer.error().code == ErrorCode::Forbidden) return describe(std::nullopt);
  return describe(DW_TRY(find_worn(services.site.stores().sql, call.room, DW_TRY(wearer).identity)));
}

Result<HttpResponse> put_own(const Services& services, const Call& call) {
  Sql& sql = services.site.stores().sql;
  const SharedWorld world = DW_TRY(services.site.rooms().find(call.room))->status().world;
  if (!world) return fail(ErrorCode::Unavailable, kRoomIsOpening);
  if (!world->content->takes_uploads)
    return fail(ErrorCode::Forbidden, "this world does not take players' own avatars");
  const Wearer wearer = DW_TRY(find_wearer(services, call));
  DW_TRY(check_not_banned(sql, wearer.identity, call.request.client));
  std::ignore = DW_TRY(services.site.room_access().check_reader(call.room, caller_of(call)));

  const ByteView file = as_bytes(call.request.body);
  if (DW_TRY(AvatarStore(sql).was_removed(sha256(file))))
    return fail(ErrorCode::Forbidden, "a moderator has removed this avatar");
  const FittedAvatar fitted = DW_TRY(fit_avatar(services.site.library().assets().settings(), file, Age::New));
  DW_TRY(AvatarStore(sql).put(wearer.identity, wearer.world, file, fitted, services.settings.avatar_bytes));
  return describe(sha256(file));
}

Result<HttpResponse> delete_own(const Services& services, const Call& call) {
  const Wearer wearer = DW_TRY(find_wearer(services, call));
  DW_TRY(AvatarStore(services.site.stores().sql).erase(wearer.identity, wearer.world));
  return describe(std::nullopt);
}

/// Its hash is the permission, as for any content.
Result<> get_cooked(const Services& services, const Call& call, const Reply& reply) {
  AvatarStore store(services.site.stores().sql);
  const ImporterSettings& importer = services.site.library().assets().settings();
  FittedAvatar fitted = DW_TRY(store.read_fitted(call.hash));
  if (fitted.version != importer.version) {
    fitted = DW_TRY(fit_avatar(importer, DW_TRY(store.read_file(call.hash)), Age::Stored));
    DW_TRY(store.refit(call.hash, fitted));
  }
  return services.downloads.serve(
      call.request,
      {sha256(fitted.cooked), kBinary, Caching::Revalidate, [&] { return share(std::move(fitted.cooked)); }, true},
      reply);
}

Result<HttpResponse> delete_moderated(const Services& services, const Call& call) {
  Sql& sql = services.site.stores().sql;
  DW_TRY(sql.transact([&]() -> Result<> {
    DW_TRY(AvatarStore(sql).remove(call.hash, unix_time_ms()));
    return audit_site(services, call, "avatar.remove", call.hash.hex());
  }));
  return json_response(json::object{});
}

constexpr Endpoint kEndpoints[] = {
    {"GET", "/api/rooms/:room/avatar", Access::SameOrigin, Blocking{get_own}},
    {"PUT", "/api/rooms/:room/avatar", Access::SameOrigin, Fitting{put_own}, kMaxAvatarBytes},
    {"DELETE", "/api/rooms/:room/avatar", Access::SameOrigin, Blocking{delete_own}},
    {"GET", "/api/avatars/:hash", Access::Public, Deferred{get_cooked}},
    {"DELETE", "/api/moderation/avatars/:hash", Access::Moderator, Blocking{delete_moderated}},
};

}  // namespace

std::span<const Endpoint> avatar_endpoints() { return kEndpoints; }

}  // namespace dw
