#include "authoring/history.h"
#include "content/json.h"
#include "core/sorted.h"
#include "http/route.h"
#include "storage/secrets.h"

namespace dw {
namespace {

constexpr size_t kTokenBytes = 32;
constexpr std::string_view kJson = "application/json";

Result<RoomStatus> status_of_room(const Services& services, const Call& call) {
  RoomStatus status = DW_TRY(services.site.rooms().find(call.room))->status();
  if (!status.world) return fail(ErrorCode::Unavailable, kRoomIsOpening);
  return status;
}

Result<SharedWorld> open_head(const Services& services, const Call& call) {
  if (SharedWorld preview = DW_TRY(services.site.previews().find(call.room, unix_time_ms()))) return preview;
  return DW_TRY(status_of_room(services, call)).world;
}

Result<SharedWorld> open_revision(const Services& services, const Call& call) {
  if (SharedWorld preview = DW_TRY(services.site.previews().find(call.room, unix_time_ms()))) {
    if (preview->document.hash == call.hash) return preview;
    return fail(ErrorCode::NotFound, "this preview has no revision ", call.hash.hex());
  }
  Rooms& rooms = services.site.rooms();
  // What a room that cannot run has retained is still served.
  if (const auto room = rooms.find(call.room); !room && room.error().code == ErrorCode::NotFound) {
    return std::unexpected(room.error());
  }
  return services.site.library().open_retained(rooms.archive_of(call.room), call.hash);
}

Result<HttpResponse> serve_document(const Services& services, const Call& call, const Document& document,
                                    Caching caching) {
  return services.downloads.serve(call.request, document.hash, kJson, caching,
                                  [&] { return share(to_bytes(as_bytes(document.text))); });
}

/// Never cached for ever, even by revision: another version of the engine may cook the same models differently.
Result<HttpResponse> serve_manifest(const Services& services, const Call& call, const CompiledWorld& world) {
  return services.downloads.serve(call.request, world.content->hash, kJson, Caching::Revalidate,
                                  [&] { return world.manifest; });
}

Result<HttpResponse> serve_place(const Services& services, const Call& call, const CompiledWorld& world,
                                 const std::string& id) {
  const PublishedPlace* place = find_sorted(world.places, id);
  if (!place) return fail(ErrorCode::NotFound, "this revision has no place ", quote(id));
  return services.downloads.serve(call.request, place->hash, kJson, Caching::Forever, [&] { return place->bytes; });
}

Result<HttpResponse> serve_model(const Services& services, const Call& call, const CompiledWorld& world,
                                 const std::string& id) {
  const PublishedModel* model = find_sorted(world.models, id);
  if (!model) return fail(ErrorCode::NotFound, "this revision has no model ", quote(id));
  return services.downloads.serve(call.request, model->source, kBinary, Caching::Forever,
                                  [&] { return services.site.stores().assets.read(model->source).transform(share); });
}

}  // namespace

Result<HttpResponse> get_room_health(const Services& services, const Call& call) {
  const RoomHealth health = DW_TRY(status_of_room(services, call)).health;
  if (health.latched) {
    return fail(ErrorCode::Unavailable, "the room is closed until the server restarts: ", *health.latched);
  }
  return json_response(json::object{{"status", "ok"},
                                    {"revision", health.head.revision},
                                    {"hash", health.head.document.hex()},
                                    {"contentHash", health.head.content.hex()},
                                    {"epoch", health.epoch},
                                    {"tick", health.tick},
                                    {"travelers", health.travelers}});
}

Result<> post_session(const Services& services, const Call& call, const Reply& reply) {
  HostedRoom* room = DW_TRY(services.site.rooms().find(call.room));
  const HttpRequest& request = call.request;
  if (!services.sessions.take(request.client, now_ms())) {
    reply(too_many(concat("more than ", services.settings.sessions_per_minute,
                          " players a minute are joining from your address")));
    return {};
  }
  if (const auto objection =
          DW_TRY(services.site.doorkeeper().find_objection(call.room, request.client, request.query("invite")))) {
    reply(forbidden(*objection));
    return {};
  }
  const std::string token = random_hex(kTokenBytes);
  room->open_session(sha256(token), [token, reply](const Result<PlayerId>& player) {
    // Whatever the room's reason, it is not the request's fault.
    if (!player) return reply(error_response(503, player.error().message));
    reply(json_response(json::object{{"token", token}, {"player", std::to_underlying(*player)}}));
  });
  return {};
}

Result<HttpResponse> get_socket_without_upgrade(const Services& services, const Call& call) {
  std::ignore = DW_TRY(services.site.rooms().find(call.room));
  HttpResponse response = error_response(426, "this address takes a WebSocket");
  response.headers.add("upgrade", "websocket");
  return response;
}

Result<HttpResponse> get_head_document(const Services& services, const Call& call) {
  const SharedWorld world = DW_TRY(open_head(services, call));
  return serve_document(services, call, world->document, Caching::Revalidate);
}

Result<HttpResponse> get_head_manifest(const Services& services, const Call& call) {
  const SharedWorld world = DW_TRY(open_head(services, call));
  return serve_manifest(services, call, *world);
}

Result<HttpResponse> get_revision_document(const Services& services, const Call& call) {
  const SharedWorld world = DW_TRY(open_revision(services, call));
  return serve_document(services, call, world->document, Caching::Forever);
}

Result<HttpResponse> get_revision_content(const Services& services, const Call& call) {
  const SharedWorld world = DW_TRY(open_revision(services, call));
  const auto place = call.request.query("place");
  const auto model = call.request.query("model");
  if (place && model) return error_response(400, "ask for a place or for a model, not both");
  if (place) return serve_place(services, call, *world, *place);
  if (model) return serve_model(services, call, *world, *model);
  return serve_manifest(services, call, *world);
}

Result<HttpResponse> get_part(const Services& services, const Call& call) {
  Library& library = services.site.library();
  // Not keyed by the plain hash, under which the cache may still hold a part of a preview that has expired.
  Result<HttpResponse> retained = services.downloads.serve(
      call.request, sha256(call.hash.bytes), kBinary, Caching::Forever, [&] { return library.read_part(call.hash); });
  if (retained) return retained;
  const SharedWorld preview = DW_TRY(services.site.previews().find_with_part(call.hash, unix_time_ms()));
  if (!preview) return retained;
  return services.downloads.serve(call.request, call.hash, kBinary, Caching::Forever,
                                  [&] { return library.read_part(*preview, call.hash); });
}

}  // namespace dw
