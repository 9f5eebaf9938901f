#include "authoring/drafting.h"
#include "http/arguments.h"
#include "http/route.h"

namespace dw {
namespace {

json::object describe(const Services& services, const Playtest& playtest) {
  return {{"id", playtest.id},
          {"url", concat(services.settings.root, "/?room=", playtest.id)},
          {"title", playtest.title},
          {"publishedAt", playtest.published_at_ms},
          {"revision", playtest.source.revision},
          {"hash", playtest.source.hash.hex()},
          {"author", playtest.source.author},
          {"note", playtest.source.note}};
}

}  // namespace

Result<HttpResponse> get_playtests(const Services& services, const Call&) {
  const std::vector<Playtest> stored = DW_TRY(services.site.stores().playtests.list_playtests());
  json::array playtests;
  for (const Playtest& playtest : stored) playtests.push_back(describe(services, playtest));
  return json_response(json::object{{"playtests", playtests}, {"limit", kMaxPlaytests}});
}

Result<HttpResponse> post_playtest(const Services& services, const Call& call) {
  const json::object body = DW_TRY(read_body(call.request, {"revision"}));
  const Result<Playtest> playtest = services.site.publishing().publish(DW_TRY(read_whole(body, "revision")));
  // The revision passed every other limit when it was saved.
  if (!playtest && playtest.error().code == ErrorCode::Limit) return error_response(507, playtest.error().message);
  return json_response(describe(services, DW_TRY(playtest)));
}

Result<HttpResponse> delete_playtest(const Services& services, const Call& call) {
  if (!DW_TRY(services.site.stores().directory.find(call.room)).is_playtest) {
    return fail(ErrorCode::NotFound, "that room is no playtest");
  }
  DW_TRY(services.site.rooms().remove(call.room));
  return json_response(json::object{});
}

Result<HttpResponse> post_preview(const Services& services, const Call& call) {
  const json::object body = DW_TRY(read_body(call.request, {"document"}));
  const SharedWorld world = DW_TRY(services.site.library().compile(DW_TRY(read_world(body, "document"))));
  const Preview preview = DW_TRY(services.site.previews().add(*world, unix_time_ms()));
  return json_response(json::object{{"id", preview.id},
                                    {"url", concat(services.settings.root, "/?solo=1&room=", preview.id)},
                                    {"hash", world->document.hash.hex()},
                                    {"expiresAt", preview.expires_at_ms}});
}

}  // namespace dw
