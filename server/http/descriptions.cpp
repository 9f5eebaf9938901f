#include "http/descriptions.h"

#include <array>
#include <ranges>

namespace dw {
namespace {

/// In each of an operation's three lists.
constexpr size_t kMaxListedChanges = 100;

}  // namespace

json::object describe(const DraftStamp& stamp) {
  return {{"revision", stamp.revision},
          {"hash", stamp.hash.hex()},
          {"savedAt", stamp.saved_at_ms},
          {"author", stamp.author},
          {"note", stamp.note}};
}

json::object describe(const Change& change) {
  constexpr std::array kKinds = {"created", "removed", "updated"};
  json::object described{{"kind", name_of(change.entity.kind)},
                         {"id", change.entity.id},
                         {"change", kKinds.at(std::to_underlying(change.kind))},
                         {"keys", json::array(change.keys.begin(), change.keys.end())}};
  if (!change.place.empty()) described["place"] = change.place;
  return described;
}

json::object describe(const Clash& clash) {
  json::object described{{"id", clash.id},
                         {"kind", name_of(clash.entity.kind)},
                         {"entity", clash.entity.id},
                         {"path", json::array(clash.path.begin(), clash.path.end())}};
  if (!clash.place.empty()) described["place"] = clash.place;
  if (clash.base) described["base"] = *clash.base;
  if (clash.mine) described["mine"] = *clash.mine;
  if (clash.theirs) described["theirs"] = *clash.theirs;
  if (clash.user) described["usedBy"] = json::object{{"kind", name_of(clash.user->kind)}, {"id", clash.user->id}};
  return described;
}

json::value describe(Obstacle obstacle) {
  constexpr std::array kNames = {"", "straggler", "overlap", "incompatible", "script", "server"};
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
  json::object described{{"revision", operation.head.revision}, {"hash", operation.head.document.hex()}};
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

ApplyPolicy read_policy(const Field& body) {
  const auto chooses = [&](std::string_view key, std::string_view usual, std::string_view other) {
    return body[key] && body[key].choice("policy", std::array{usual, other}) == 1U;
  };
  return {.stragglers_catch_up = chooses("stragglers", "wait", "catch-up"),
          .move_aside = chooses("overlap", "reject", "move-aside"),
          .restart = body["restart"].flag(false)};
}

}  // namespace dw
