#include "content/field.h"
#include "http/route.h"

namespace dw {
namespace {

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

json::object describe(Archive& archive) {
  const ArchiveUsage used = archive.usage();
  const ArchiveUsage most = archive.capacity();
  return {{"count", used.count}, {"bytes", used.bytes}, {"maxCount", most.count}, {"maxBytes", most.bytes}};
}

json::value describe(const Operation& operation) {
  constexpr std::array kStates = {"preparing", "live", "rejected"};
  json::object described = describe(operation.head.revision, operation.head.document);
  // As text, since JavaScript would round a number of 64 bits.
  described["id"] = concat(operation.id);
  described["state"] = kStates.at(std::to_underlying(operation.state));
  described["reason"] = operation.reason.empty() ? json::value() : json::value(operation.reason);
  described["ready"] = operation.ready;
  described["participants"] = operation.participants;
  return described;
}

}  // namespace

Result<HttpResponse> get_development(const Services& services, const Call&) {
  json::object report{{"active", nullptr},
                      {"operation", nullptr},
                      {"history", describe(services.site.stores().development)},
                      {"problem", nullptr}};
  if (const auto room = services.site.rooms().find(kDevelopmentRoom)) {
    const RoomStatus status = (*room)->status();
    report["active"] = describe(status.health.head.revision, status.health.head.document);
    if (status.operation) report["operation"] = describe(*status.operation);
    if (status.health.latched) report["problem"] = *status.health.latched;
  } else if (room.error().code != ErrorCode::NotFound) {
    report["problem"] = room.error().message;
  }
  return json_response(report);
}

Result<> post_development(const Services& services, const Call& call, const Reply& reply) {
  const json::value body = DW_TRY(within("the request's body", parse_json(call.request.body)));
  Reading reading(body);
  const Selection draft = read_selection(reading.root().with_keys({"baseRevision", "baseHash"}));
  DW_TRY(reading.result());

  services.site.apply(draft.revision, draft.hash, [reply](const Result<Operation>& operation) {
    if (operation) return reply(json_response(json::object{{"operation", describe(*operation)}}));
    // The draft passed every other limit when it was saved.
    const Error& error = operation.error();
    if (error.code != ErrorCode::Limit) return reply(error_response(error));
    reply(
        error_response(507, concat(error.message, ". To make room, stop the server and run `darkwind prune`, or raise ",
                                   "--history-revisions or --history-mib")));
  });
  return {};
}

}  // namespace dw
