#include <set>

#include "content/program.h"
#include "http/arguments.h"
#include "http/descriptions.h"
#include "http/endpoints.h"

namespace dw {
namespace {

using dw::describe;

constexpr size_t kMaxListedReleases = 50;
/// Of failures, and of what would go dormant.
constexpr size_t kMaxListed = 200;
constexpr size_t kMaxRoomIdBytes = 128;

json::value or_null(const std::string& text) { return text.empty() ? json::value() : json::value(text); }

json::object summarize(const Release& release) { return {{"revision", release.head.revision}, {"name", release.name}}; }

json::object describe(const Release& release) {
  json::object described = summarize(release);
  described.insert({{"number", release.number},
                    {"hash", release.head.document.hex()},
                    {"room", or_null(release.room)},
                    {"by", release.author},
                    {"madeAt", release.made_at_ms},
                    {"rollback", release.is_rollback}});
  return described;
}

json::object describe(const Rollout& rollout) {
  json::array failures;
  for (const auto& [room, reason] : rollout.failures | std::views::take(kMaxListed))
    failures.push_back(json::object{{"room", room.id}, {"label", room.label()}, {"reason", as_utf8(reason)}});
  return {{"state", rollout.waiting > 0 ? "releasing" : (rollout.failures.empty() ? "live" : "failed")},
          {"rooms", rollout.live + rollout.waiting + rollout.asleep + rollout.failures.size()},
          {"live", rollout.live},
          {"waiting", rollout.waiting},
          {"asleep", rollout.asleep},
          {"failures", std::move(failures)}};
}

json::array warnings_of(const Rehearsal& rehearsal) {
  json::array warnings;
  const Content& next = *rehearsal.revision.world->content;
  if (rehearsal.before && rehearsal.before->content->id != next.id) {
    warnings.emplace_back(concat("The world's id changes from ", quote(rehearsal.before->content->id), " to ",
                                 quote(next.id), ", so this may be another game's file."));
  }
  if (rehearsal.run.dormant.size() > kMaxListed)
    warnings.emplace_back(concat(rehearsal.run.dormant.size() - kMaxListed, " more things would go dormant."));
  return warnings;
}

/// The ids of those that are new, gone or different.
json::array changed_scripts(const Content& before, const Content& next) {
  using Code = std::pair<std::string_view, std::string_view>;
  const auto code_of = [](const Content& content) {
    std::set<Code> all;
    if (!content.program) return all;
    for (const ScriptModule& module : content.program->modules) all.emplace(module.id, module.cooked.code);
    return all;
  };
  std::vector<Code> differing;
  std::ranges::set_symmetric_difference(code_of(before), code_of(next), std::back_inserter(differing));
  json::array ids;
  for (const std::string_view id : differing | std::views::keys) {
    if (ids.empty() || ids.back().as_string() != id) ids.emplace_back(id);
  }
  return ids;
}

json::object describe(const Rehearsal& rehearsal) {
  const DryRun& run = rehearsal.run;
  json::array dormant;
  for (const auto& [subject, reach] : run.dormant | std::views::take(kMaxListed))
    dormant.push_back(
        json::object{{"kind", subject.kind}, {"id", subject.id}, {"rooms", reach.rooms}, {"players", reach.players}});
  json::array failures;
  for (const DryRun::Failure& failure : run.failures)
    failures.push_back(
        json::object{{"room", or_null(failure.room)}, {"count", failure.count}, {"message", as_utf8(failure.message)}});
  const Content& next = *rehearsal.revision.world->content;
  const Content& before = rehearsal.before ? *rehearsal.before->content : next;
  const ContentDiff changes = diff_content(before, next);
  return {{"revision", rehearsal.revision.number}, {"name", next.release},
          {"from", summarize(rehearsal.current)},  {"rooms", run.tried.rooms},
          {"players", run.tried.players},          {"complete", run.is_complete},
          {"changes", describe(&changes)},         {"scripts", changed_scripts(before, next)},
          {"dormant", std::move(dormant)},         {"failures", std::move(failures)},
          {"warnings", warnings_of(rehearsal)}};
}

Result<ReleaseRequest> read_request(const json::object& body) {
  ReleaseRequest request{.room = DW_TRY(read_line(body, "room", kMaxRoomIdBytes))};
  if (body.contains("revision")) request.revision = DW_TRY(read_count(body, "revision", kMaxRevision - 1));
  return request;
}

Result<HttpResponse> report(Releasing& releasing, const Result<Release>& release) {
  // The revision passed every other limit when it was saved.
  if (!release && release.error().code == ErrorCode::Limit) return error_response(507, release.error().message);
  const Rollout rollout = DW_TRY(releasing.find_rollout(DW_TRY(release)));
  return json_response(json::object{{"release", describe(*release)}, {"progress", describe(rollout)}});
}

Result<HttpResponse> get_releases(const Services&, const Call& call) {
  Releasing& releasing = call.world->releasing();
  const Release current = DW_TRY(releasing.store().due_in());
  const std::vector<Release> releases = DW_TRY(releasing.store().list(kMaxListedReleases));
  json::array listed;
  for (const Release& release : releases) listed.push_back(describe(release));
  const std::optional<Release> way_back = DW_TRY(releasing.find_way_back(releases.front()));
  const Rollout rollout = DW_TRY(releasing.find_rollout(releases.front()));
  return json_response(json::object{{"releases", std::move(listed)},
                                    {"current", describe(current)},
                                    {"rollback", way_back ? json::value(summarize(*way_back)) : json::value()},
                                    {"progress", describe(rollout)}});
}

Result<HttpResponse> post_release(const Services&, const Call& call) {
  const json::object body = DW_TRY(read_body(call.request, {}, {"revision", "room", "force"}));
  const ReleaseRequest request = DW_TRY(read_request(body));
  const bool is_forced = DW_TRY(read_flag(body, "force")).value_or(false);
  Releasing& releasing = call.world->releasing();
  return report(releasing, releasing.release(request, is_forced, audit_entry(call, {}, {})));
}

Result<HttpResponse> post_dry_run(const Services&, const Call& call) {
  const ReleaseRequest request = DW_TRY(read_request(DW_TRY(read_body(call.request, {}, {"revision", "room"}))));
  return json_response(describe(DW_TRY(call.world->releasing().rehearse(request))));
}

Result<HttpResponse> post_rollback(const Services&, const Call& call) {
  const uint64_t from = DW_TRY(read_whole(DW_TRY(read_body(call.request, {"from"})), "from"));
  Releasing& releasing = call.world->releasing();
  return report(releasing, releasing.roll_back(from, audit_entry(call, {}, {})));
}

}  // namespace

std::span<const Endpoint> release_endpoints() {
  using enum Access;
  static constexpr Endpoint kAll[] = {
      {"GET", "/api/authoring/releases", Editor, Blocking{get_releases}},
      {"POST", "/api/authoring/releases", Editor, Applying{post_release}},
      {"POST", "/api/authoring/releases/check", Editor, Applying{post_dry_run}},
      // On other workers than the dry runs, which may take long.
      {"POST", "/api/authoring/releases/rollback", Editor, Blocking{post_rollback}},
  };
  return kAll;
}

}  // namespace dw
