#include "cli/commands/release.h"

#include <thread>

#include "cli/console.h"

namespace dw {
namespace {

constexpr std::chrono::milliseconds kLookInterval{40};
constexpr Millis kReportIntervalMs = 1000;

std::string counted(const json::value& count, std::string_view what) {
  return concat(canonical_json(count), ' ', what, count == 1 ? "" : "s");
}

std::string name_of(const json::value& release) {
  const std::string name = text_at(release, "/name");
  return concat("revision ", text_at(release, "/revision"), name.empty() ? "" : concat(" (", quote(name), ')'));
}

std::string body_of(const ReleaseOptions& options) {
  json::object body;
  if (options.revision != 0) body["revision"] = options.revision;
  if (!options.room.empty()) body["room"] = options.room;
  if (options.force) body["force"] = true;
  return canonical_json(body);
}

void print_dry_run(const json::value& run) {
  const auto changed = [&](std::string_view kind) {
    return concat(text_at(run, concat("/changes/", kind, "/count")), ' ', kind);
  };
  print_line("Tried ", name_of(run), " in place of ", name_of(run.at("from")), ", on ",
             counted(run.at("rooms"), "room"), " and the progress of ", counted(run.at("players"), "player"), '.');
  if (run.at("complete") == false) print_line("The time ran out, so there are more that were not tried.");
  print_line("Changes: ", changed("created"), ", ", changed("updated"), ", ", changed("removed"));
  for (const json::value& id : run.at("scripts").as_array())
    print_line("The script ", quote(text_at(id, "")), " changes.");
  for (const json::value& warning : run.at("warnings").as_array()) print_line("Warning: ", text_at(warning, ""));
  const json::array& dormant = run.at("dormant").as_array();
  print_line(dormant.empty() ? "Nothing would go dormant."
                             : "These would go dormant, until a release brings them back:");
  for (const json::value& each : dormant) {
    const std::string rooms = each.at("rooms") == 0 ? "" : ", in " + counted(each.at("rooms"), "room");
    const std::string players = each.at("players") == 0 ? "" : ", for " + counted(each.at("players"), "player");
    print_line("  ", text_at(each, "/kind"), ' ', quote(text_at(each, "/id")), rooms, players);
  }
}

Result<> run_dry(const AuthoringClient& authoring, const ReleaseOptions& options) {
  const json::value run = DW_TRY(authoring.call("POST", "releases/check", body_of(options)));
  options.json ? print_line(canonical_json(run)) : print_dry_run(run);
  std::string failures;
  for (const json::value& failure : run.at("failures").as_array()) {
    const bool is_of_players = failure.at("room").is_null();
    failures += concat("\n  ", is_of_players ? counted(failure.at("count"), "player") : text_at(failure, "/room"), ": ",
                       text_at(failure, "/message"));
  }
  return failures.empty() ? Result<>() : fail(ErrorCode::Invalid, "it would fail for:", failures);
}

Result<json::value> begin(const AuthoringClient& authoring, const ReleaseOptions& options) {
  // A wrong key or address is told as that, and not as an unknown outcome.
  const json::value before = DW_TRY(authoring.call("GET", "releases"));
  Result<json::value> begun = options.roll_back
                                  ? authoring.call("POST", "releases/rollback",
                                                   concat(R"({"from":)", text_at(before, "/releases/0/number"), '}'))
                                  : authoring.call("POST", "releases", body_of(options));
  if (!begun && begun.error().code == ErrorCode::Ambiguous)
    return within("it is unknown whether the release was made", std::move(begun));
  if (!begun && begun.error().message.contains("a migration would fail"))
    begun.error().message += "\nSee all of them with --dry-run. To release it all the same, add --force.";
  return begun;
}

/// The release is stored, so the rooms take it whatever becomes of this, or of their server meanwhile.
Result<> await_rooms(const AuthoringClient& authoring, json::value& outcome, bool is_quiet) {
  const Millis deadline = now_ms() + kReleasePatienceMs;
  json::value& progress = outcome.at("progress");
  std::string trouble;
  for (Millis report_at = now_ms() + kReportIntervalMs; progress.at("state") == "releasing";) {
    if (now_ms() > deadline) {
      return fail(ErrorCode::Unavailable, "it is released, but has yet to reach ",
                  counted(progress.at("waiting"), "room"), trouble);
    }
    std::this_thread::sleep_for(kLookInterval);
    const Result<json::value> latest = authoring.call("GET", "releases");
    trouble = latest ? "" : ": " + latest.error().message;
    if (latest && text_at(*latest, "/releases/0/number") != text_at(outcome, "/release/number"))
      return fail(ErrorCode::Conflict, "another release has followed it, of ",
                  name_of(latest->at_pointer("/releases/0")));
    if (latest) progress = latest->at("progress");
    if (is_quiet || now_ms() < report_at) continue;
    report_at = now_ms() + kReportIntervalMs;
    print_line("Waiting for ", counted(progress.at("waiting"), "room"), trouble);
  }
  return {};
}

}  // namespace

Result<> run_release(const ReleaseOptions& options) {
  const AuthoringClient authoring = DW_TRY(AuthoringClient::open(options.remote));
  if (options.dry_run) return run_dry(authoring, options);

  json::value outcome = DW_TRY(begin(authoring, options));
  DW_TRY(await_rooms(authoring, outcome, options.json));
  const json::value& progress = outcome.at("progress");
  if (options.json) {
    json::object flat = outcome.at("release").as_object();
    flat.insert(progress.as_object().begin(), progress.as_object().end());
    print_line(canonical_json(flat));
  } else {
    print_line(options.roll_back ? "Went back to " : "Released ", name_of(outcome.at("release")), ". It is live in ",
               counted(progress.at("live"), "room"), '.');
    if (progress.at("asleep") != 0)
      print_line("Not loaded, and to follow on opening: ", counted(progress.at("asleep"), "room"), '.');
  }
  std::string failures;
  for (const json::value& failure : progress.at("failures").as_array())
    failures += concat("\n  ", text_at(failure, "/label"), ": ", text_at(failure, "/reason"));
  if (failures.empty()) return {};
  return fail(ErrorCode::Incompatible, "these rooms keep what they ran:", failures,
              "\nMend it and release again, or go back with --rollback.");
}

}  // namespace dw
