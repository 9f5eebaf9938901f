#include <cmath>
#include <ranges>

#include "content/field.h"
#include "http/arguments.h"
#include "http/route.h"
#include "physics/motor.h"

namespace dw {
namespace {

/// In each of an operation's three lists.
constexpr size_t kMaxListedChanges = 100;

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

ApplyPolicy read_policy(const Field& body) {
  const auto chooses = [&](std::string_view key, std::string_view usual, std::string_view other) {
    return body[key] && body[key].choice("policy", std::array{usual, other}) == 1U;
  };
  return {.stragglers_catch_up = chooses("stragglers", "wait", "catch-up"),
          .move_aside = chooses("overlap", "reject", "move-aside"),
          .restart = body["restart"].flag(false)};
}

json::object describe(uint64_t revision, const Digest& hash) { return {{"revision", revision}, {"hash", hash.hex()}}; }

Result<json::object> describe(Archive& archive) {
  const ArchiveUsage used = DW_TRY(archive.usage());
  const ArchiveUsage most = archive.capacity();
  return json::object{{"count", used.count}, {"bytes", used.bytes}, {"maxCount", most.count}, {"maxBytes", most.bytes}};
}

json::value describe(Obstacle obstacle) {
  constexpr std::array kNames = {"", "straggler", "overlap", "incompatible", "server"};
  return obstacle == Obstacle::None ? json::value() : json::value(kNames.at(std::to_underlying(obstacle)));
}

json::value describe(const ContentDiff* changes) {
  const auto summarize = [](const std::vector<std::string>& ids) {
    json::array listed;
    for (const std::string& id : ids | std::views::take(kMaxListedChanges)) listed.emplace_back(id);
    return json::object{{"count", ids.size()}, {"ids", std::move(listed)}};
  };
  if (!changes) return nullptr;
  return json::object{{"created", summarize(changes->created)},
                      {"updated", summarize(changes->updated)},
                      {"removed", summarize(changes->removed)}};
}

json::value describe(const Operation& operation) {
  constexpr std::array kStates = {"preparing", "live", "rejected"};
  json::object described = describe(operation.head.revision, operation.head.document);
  // As text, since JavaScript would round a number of 64 bits.
  described["id"] = concat(operation.id);
  described["state"] = kStates.at(std::to_underlying(operation.state));
  described["reason"] = operation.reason.empty() ? json::value() : json::value(operation.reason);
  described["obstacle"] = describe(operation.obstacle);
  described["ready"] = operation.ready;
  described["participants"] = operation.participants;
  described["changes"] = describe(operation.changes.get());
  return described;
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

Result<HttpResponse> get_development(const Services& services, const Call&) {
  const json::object history = DW_TRY(describe(services.site.stores().development));
  json::object report{{"active", nullptr}, {"operation", nullptr}, {"history", history}, {"problem", nullptr}};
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
  const json::value body = DW_TRY(parse_body(call.request));
  Reading reading(body);
  const Selection draft =
      read_selection(reading.root().with_keys({"baseRevision", "baseHash", "stragglers", "overlap", "restart"}));
  const ApplyPolicy policy = read_policy(reading.root());
  DW_TRY(reading.result());

  services.site.apply(draft.revision, draft.hash, policy, [reply](const Result<Operation>& operation) {
    if (operation) return reply(json_response(json::object{{"operation", describe(*operation)}}));
    // The draft passed every other limit when it was saved.
    const Error& error = operation.error();
    if (error.code != ErrorCode::Limit) return reply(error_response(error));
    reply(error_response(507, concat(error.message, ". To make room, run `darkwind prune`, or raise ",
                                     "--history-revisions or --history-mib")));
  });
  return {};
}

Result<> post_development_check(const Services& services, const Call& call, const Reply& reply) {
  const json::value body = DW_TRY(parse_body(call.request));
  Reading reading(body);
  const Selection draft = read_selection(reading.root().with_keys({"baseRevision", "baseHash"}));
  DW_TRY(reading.result());

  const auto render = [](const Verdict& verdict) { return json_response(describe(verdict)); };
  services.site.check(draft.revision, draft.hash, replying<Verdict>(reply, render));
  return {};
}

Result<HttpResponse> post_development_invitation(const Services& services, const Call&) {
  const std::string code = DW_TRY(services.site.doorkeeper().development_invitation(*services.settings.editor_key));
  return json_response(
      json::object{{"code", code}, {"url", concat(services.settings.root, "/?development=1&invite=", code)}});
}

Result<HttpResponse> get_development_travelers(const Services& services, const Call&) {
  json::array listed;
  if (const auto room = services.site.rooms().find(kDevelopmentRoom)) {
    const Roll roll = (*room)->travelers();
    for (const TravelerReport& traveler : *roll) listed.push_back(describe(traveler));
  }
  const size_t count = listed.size();
  return json_response(json::object{{"count", count}, {"travelers", std::move(listed)}});
}

}  // namespace dw
