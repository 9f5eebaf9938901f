#include "cli/apply.h"

#include "authoring/world_file.h"
#include "cli/atelier.h"
#include "cli/check.h"
#include "cli/console.h"
#include "cli/world_watch.h"

namespace dw {
namespace {

constexpr Millis kFirstPollMs = 5;
constexpr Millis kSlowestPollMs = 100;
/// Well past the time that a room gives its players to prepare.
constexpr Millis kMaxWaitMs = 120'000;

std::string name_of_model(const Document& document, const Digest& hash) {
  const json::value world = parse_json(document.text).value();
  size_t index = 0;
  while (text_at(world, concat("/models/", index, "/sha256")) != hash.hex()) ++index;
  return concat("models[", index, "]: ", quote(text_at(world, concat("/models/", index, "/id"))));
}

/// Gives how many the server did not have.
Result<size_t> upload_models(const Atelier& atelier, const WorldFile& file) {
  size_t uploaded = 0;
  for (const auto& [hash, bytes] : file.models) {
    const Result<bool> sent = atelier.upload(hash, *bytes);
    if (!sent) return within(name_of_model(file.document, hash), Result<size_t>(std::unexpected(sent.error())));
    uploaded += *sent ? 1 : 0;
  }
  return uploaded;
}

/// Another apply or a restart came between two polls, so only the room's head tells what happened.
Result<json::value> conclude_unseen(json::value report, const json::value& latest) {
  if (text_at(latest, "/active/hash") != text_at(report, "/operation/hash")) {
    return fail(ErrorCode::Conflict, "it is not live: another apply or a restart of the server followed it");
  }
  report.at("operation").at("state") = "live";
  return report;
}

/// Gives the operation's final state.
Result<json::value> await(const Atelier& atelier, json::value report) {
  const std::string id = text_at(report, "/operation/id");
  const Millis deadline = now_ms() + kMaxWaitMs;
  for (Millis delay = kFirstPollMs; text_at(report, "/operation/state") == "preparing"; delay *= 2) {
    if (now_ms() > deadline) return fail(ErrorCode::Unavailable, "the room is still preparing; gave up waiting");
    std::this_thread::sleep_for(std::chrono::duration<Millis, std::milli>(std::min(delay, kSlowestPollMs)));
    json::value latest = DW_TRY(within("the outcome is unknown", atelier.call("GET", "development")));
    if (const std::string problem = text_at(latest, "/problem"); !problem.empty()) {
      return fail(ErrorCode::Ambiguous, "the outcome is unknown until the room opens again: ", problem);
    }
    if (text_at(latest, "/operation/id") != id) return conclude_unseen(std::move(report), latest);
    report = std::move(latest);
  }
  return report;
}

/// Says which file a fault is in, if it is the file's.
template <class Value>
Result<Value> blaming(const Path& file, Result<Value> result) {
  const bool invalid = !result && result.error().code == ErrorCode::Invalid;
  return invalid ? within(file.native(), std::move(result)) : std::move(result);
}

/// Further members of the request's JSON.
std::string policy_of(const ApplyOptions& options) {
  return concat(options.stragglers.empty() ? "" : concat(R"(,"stragglers":")", options.stragglers, '"'),
                options.overlap.empty() ? "" : concat(R"(,"overlap":")", options.overlap, '"'),
                options.restart ? R"(,"restart":true)" : "");
}

/// What would get a revision past an obstacle.
std::string_view advice_for(std::string_view obstacle) {
  if (obstacle == "straggler") return "\nTo let slow players follow on their own, add --stragglers catch-up.";
  if (obstacle == "overlap") return "\nTo move players out of the way, add --overlap move-aside.";
  if (obstacle == "incompatible") return "\nTo start the story over on this revision, add --restart.";
  return {};
}

void print_live(const json::value& operation, size_t models) {
  const auto count = [&](std::string_view kind) { return text_at(operation, concat("/changes/", kind, "/count")); };
  print_line("Revision ", text_at(operation, "/revision"), " is live.");
  if (!count("created").empty()) {
    print_line("Changes:  ", count("created"), " created, ", count("updated"), " updated, ", count("removed"),
               " removed");
  }
  print_line("Players:  ", text_at(operation, "/participants"));
  print_line("Uploaded: ", text_at(operation, "/uploaded"), " of ", models, " models");
  print_line("Hash:     ", text_at(operation, "/hash"));
}

/// Gives the operation, if it went live.
Result<json::value> propose(const Atelier& atelier, const std::string& revision, const Digest& hash,
                            const ApplyOptions& options) {
  const std::string request =
      concat(R"({"baseRevision":)", revision, R"(,"baseHash":")", hash.hex(), '"', policy_of(options), '}');
  json::value report = DW_TRY(await(atelier, DW_TRY(atelier.call("POST", "development", request))));
  json::value& operation = report.at("operation");
  if (text_at(operation, "/state") == "live") return std::move(operation);
  return fail(ErrorCode::Incompatible, "the room rejected revision ", revision,
              " and is unchanged: ", text_at(operation, "/reason"), advice_for(text_at(operation, "/obstacle")));
}

/// Undoes the save `revision` with another, unless the room has the draft after all. Later saves are kept.
Result<> take_back(const Atelier& atelier, const std::string& base, const std::string& revision) {
  const std::string draft = text_at(DW_TRY(atelier.call("GET", "draft/head")), "/hash");
  const json::value room = DW_TRY(atelier.call("GET", "development"));
  const bool is_preparing = text_at(room, "/operation/state") == "preparing";
  if (draft == text_at(room, is_preparing ? "/operation/hash" : "/active/hash")) return {};

  const std::string note = concat("Took back revision ", revision, ", which the room did not take");
  const json::value earlier = DW_TRY(atelier.call("GET", "revisions/" + base));
  Result<std::string> saved = atelier.save(revision, text_at(earlier, "/document"), note);
  if (!saved && saved.error().code == ErrorCode::Conflict) {
    const json::value merged =
        DW_TRY(atelier.call("POST", "merge", concat(R"({"base":)", revision, R"(,"mine":)", base, '}')));
    saved = atelier.save(text_at(merged, "/revision"), text_at(merged, "/document"), note);
  }
  return saved.transform([](const std::string&) {});
}

Result<> apply_once(const Atelier& atelier, const ApplyOptions& options) {
  const WorldFile file = DW_TRY(read_world_file(options.file));
  const json::value head = DW_TRY(atelier.call("GET", "draft/head"));
  const std::string base = text_at(head, "/revision");
  const size_t uploaded = DW_TRY(blaming(options.file, upload_models(atelier, file)));
  const std::string revision =
      DW_TRY(blaming(options.file, atelier.save(base, file.document.text, "Applied from a world file")));
  warn_of_idle_settings(options.file, file.document);

  Result<json::value> operation = propose(atelier, revision, file.document.hash, options);
  if (!operation) {
    const Error& failure = operation.error();
    if (failure.code == ErrorCode::Ambiguous || text_at(head, "/hash") == file.document.hash.hex()) {
      return std::unexpected(failure);
    }
    const Result<> undone = take_back(atelier, base, revision);
    if (undone) return std::unexpected(failure);
    return fail(failure.code, failure.message, "\nThe file may still be in the draft, which was revision ", base, ": ",
                undone.error().message);
  }
  operation->as_object()["uploaded"] = uploaded;
  options.json ? print_line(canonical_json(*operation)) : print_live(*operation, file.models.size());
  return {};
}

}  // namespace

Result<> run_apply(const ApplyOptions& options) {
  const Atelier atelier = DW_TRY(Atelier::open(options.url, options.editor_key));
  if (!options.watch) return apply_once(atelier, options);

  if (!options.json) print_line("Watching ", options.file.native(), " and its models. Ctrl-C stops.");
  while (true) {
    const WorldWatch watch(options.file);
    if (const Result<> applied = apply_once(atelier, options); !applied) complain(applied.error().message);
    watch.wait_for_save();
  }
}

}  // namespace dw
