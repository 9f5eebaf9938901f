#include <cmath>

#include "http/arguments.h"
#include "http/descriptions.h"
#include "http/route.h"
#include "physics/motor.h"
#include "reflect/field.h"

namespace dw {
namespace {

using dw::describe;

/// Names one save of the draft exactly.
struct Selection {
  uint64_t revision = 0;
  Digest hash;
};

Selection read_selection(const Field& body) {
  Selection selection;
  if (const Field revision = body["baseRevision"]; revision.required()) {
    const auto number = revision.value().try_to_number<uint64_t>();
    if (number) selection.revision = *number;
    if (!number) revision.reject("expected a whole number");
  }
  const std::optional<Digest> hash = Digest::from_hex(body["baseHash"].name());
  if (!hash) body["baseHash"].reject("expected 64 lowercase hexadecimal digits");
  selection.hash = hash.value_or(Digest{});
  return selection;
}

json::object describe(uint64_t revision, const Digest& hash) { return {{"revision", revision}, {"hash", hash.hex()}}; }

Result<json::object> describe(Archive& archive) {
  const ArchiveUsage used = DW_TRY(archive.usage());
  const ArchiveUsage most = archive.capacity();
  return json::object{{"count", used.count}, {"bytes", used.bytes}, {"maxCount", most.count}, {"maxBytes", most.bytes}};
}

json::value describe(const Verdict& verdict) {
  return json::object{{"compatible", !verdict.refusal},
                      {"reason", verdict.refusal ? json::value(*verdict.refusal) : json::value()},
                      {"obstacle", describe(verdict.refusal ? Obstacle::Incompatible : Obstacle::None)},
                      {"changes", describe(verdict.changes.get())}};
}

/// In a world file's terms: where the feet are, and degrees.
json::value describe(const TravelerReport& traveler) {
  const auto rounded = [](float value) { return std::round(double{value} * 1000) / 1000; };
  const auto [x, y, z] = traveler.position;
  return json::object{{"id", std::to_underlying(traveler.player)},
                      {"name", traveler.name},
                      {"coat", traveler.coat},
                      {"place", traveler.place},
                      {"position", json::array{rounded(x), rounded(y - kFeetOffset), rounded(z)}},
                      {"yaw", rounded(JPH::RadiansToDegrees(traveler.yaw))}};
}

}  // namespace

Result<HttpResponse> get_development(const Services& services, const Call& call) {
  const json::object history = DW_TRY(describe(call.world->stores().development));
  json::object report{{"active", nullptr}, {"operation", nullptr}, {"history", history}, {"problem", nullptr}};
  if (const auto room = services.site.rooms().find(call.room)) {
    const RoomStatus status = (*room)->status();
    report["active"] = describe(status.health.head.revision, status.health.head.document);
    if (status.operation) report["operation"] = describe(*status.operation);
    if (status.health.latched) report["problem"] = *status.health.latched;
  } else if (room.error().code != ErrorCode::NotFound) {
    report["problem"] = room.error().message;
  }
  return json_response(report);
}

Result<> post_development(const Services&, const Call& call, const Reply& reply) {
  const json::value body = DW_TRY(parse_body(call.request));
  Reading reading(body);
  const Selection draft = read_selection(reading.root().with_keys(
      std::to_array<std::string_view>({"baseRevision", "baseHash", "stragglers", "overlap", "restart"})));
  const ApplyPolicy policy = read_policy(reading.root());
  DW_TRY(reading.result());

  call.world->apply(draft.revision, draft.hash, policy, [reply](const Result<Operation>& operation) {
    if (operation) return reply(json_response(json::object{{"operation", describe(*operation)}}));
    // The draft passed every other limit when it was saved.
    const Error& error = operation.error();
    if (error.code != ErrorCode::Limit) return reply(error_response(error));
    reply(error_response(507, explain_full_archive(error).message));
  });
  return {};
}

Result<> post_development_check(const Services&, const Call& call, const Reply& reply) {
  const json::value body = DW_TRY(parse_body(call.request));
  Reading reading(body);
  const Selection draft =
      read_selection(reading.root().with_keys(std::to_array<std::string_view>({"baseRevision", "baseHash"})));
  DW_TRY(reading.result());

  const auto render = [](const Verdict& verdict) { return json_response(describe(verdict)); };
  call.world->check(draft.revision, draft.hash, replying<Verdict>(reply, render));
  return {};
}

Result<HttpResponse> post_development_invitation(const Services& services, const Call& call) {
  const std::string code = DW_TRY(services.site.room_access().development_invitation(
      call.world->key(), *services.settings.editor_key, call.key_id));
  return json_response(json::object{
      {"code", code}, {"url", concat(link_to_world(services, *call.world), "?development=1&invite=", code)}});
}

Result<HttpResponse> get_development_travelers(const Services& services, const Call& call) {
  json::array listed;
  if (const auto room = services.site.rooms().find(call.room)) {
    const TravelerList list = (*room)->travelers();
    for (const TravelerReport& traveler : *list) listed.push_back(describe(traveler));
  }
  const size_t count = listed.size();
  return json_response(json::object{{"count", count}, {"travelers", std::move(listed)}});
}

}  // namespace dw
