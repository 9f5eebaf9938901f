#include "authoring/drafting.h"
#include "http/arguments.h"
#include "http/route.h"

namespace dw {
namespace {

json::object describe(const Services& services, const Call& call, const Playtest& playtest) {
  return {{"id", playtest.id},
          {"url", concat(link_to_world(services, *call.world), "?room=", playtest.id)},
          {"title", playtest.title},
          {"publishedAt", playtest.published_at_ms},
          {"revision", playtest.source.revision},
          {"hash", playtest.source.hash.hex()},
          {"author", playtest.source.author},
          {"note", playtest.source.note}};
}

}  // namespace

Result<HttpResponse> get_playtests(const Services& services, const Call& call) {
  const std::vector<Playtest> stored = DW_TRY(call.world->stores().playtests.list_playtests());
  json::array playtests;
  for (const Playtest& playtest : stored) playtests.push_back(describe(services, call, playtest));
  return json_response(json::object{{"playtests", playtests}, {"limit", kMaxPlaytests}});
}

Result<HttpResponse> post_playtest(const Services& services, const Call& call) {
  const json::object body = DW_TRY(read_body(call.request, {"revision"}));
  const Result<Playtest> playtest = call.world->publishing().publish(DW_TRY(read_whole(body, "revision")));
  // The revision passed every other limit when it was saved.
  if (!playtest && playtest.error().code == ErrorCode::Limit) return error_response(507, playtest.error().message);
  DW_TRY(audit(services, call, "playtest.publish", concat("revision ", DW_TRY(playtest).source.revision)));
  return json_response(describe(services, call, *playtest));
}

Result<HttpResponse> delete_playtest(const Services& services, const Call& call) {
  const RoomEntry room = DW_TRY(call.world->stores().directory.find(call.room));
  if (!room.is_playtest) {
    return fail(ErrorCode::NotFound, "that room is no playtest");
  }
  DW_TRY(services.site.rooms().remove(call.room));
  DW_TRY(audit(services, call, "playtest.delete", room.label()));
  return json_response(json::object{});
}

Result<HttpResponse> post_preview(const Services& services, const Call& call) {
  json::object body = DW_TRY(read_body(call.request, {"document"}));
  const SharedWorld world =
      DW_TRY(services.site.library().compile_for(call.world->stores(), DW_TRY(make_document(body.at("document")))));
  const Preview preview = DW_TRY(services.site.previews().add(*world, unix_time_ms(), call.world->key()));
  return json_response(json::object{{"id", preview.id},
                                    {"url", concat(link_to_world(services, *call.world), "?solo=1&room=", preview.id)},
                                    {"hash", world->document.hash.hex()},
                                    {"expiresAt", preview.expires_at_ms}});
}

}  // namespace dw
