#include "cli/commands/apply.h"

#include "cli/commands/check.h"
#include "cli/console.h"
#include "cli/remote/authoring_client.h"
#include "cli/world_watch.h"

namespace dw {
namespace {

/// Gives how many the server did not have.
Result<size_t> upload_assets(const AuthoringClient& authoring, const WorldFile& file) {
  const std::vector<AssetRef>& listed = file.document.assets;
  size_t uploaded = 0;
  for (const auto& [path, hash] : file.files) {
    const auto asset = std::ranges::find(listed, hash, &AssetRef::hash);
    const auto index = asset - std::ranges::find(listed, asset->kind, &AssetRef::kind);
    const bool is_new =
        DW_TRY(within(concat(type_of(asset->kind).list, '[', index, "]: ", quote(asset->id)),
                      authoring.upload(*asset, *file.assets.at(hash), Path(path).lexically_normal().native())));
    if (is_new && asset->kind != AssetKind::Script) warn_of_losses(quote(path), DW_TRY(authoring.facts_of(*asset)));
    uploaded += is_new;
  }
  return uploaded;
}

/// Says which file a fault is in, if it is the file's.
template <class Value>
Result<Value> blaming(const Path& file, Result<Value> result) {
  const bool invalid = !result && result.error().code == ErrorCode::Invalid;
  return invalid ? within(file.native(), std::move(result)) : std::move(result);
}

/// What would get a revision past an obstacle.
std::string_view advice_for(std::string_view obstacle) {
  if (obstacle == "straggler") return "\nTo let slow players follow on their own, add --stragglers catch-up.";
  if (obstacle == "overlap") return "\nTo move players out of the way, add --overlap move-aside.";
  if (obstacle == "incompatible") return "\nTo start the story over on this revision, add --restart.";
  if (obstacle == "script") return "\nMend its `migrate`, or to start the story over on this revision, add --restart.";
  return {};
}

void print_live(const json::value& operation, size_t files) {
  const auto count = [&](std::string_view kind) { return text_at(operation, concat("/changes/", kind, "/count")); };
  print_line("Revision ", text_at(operation, "/revision"), " is live.");
  if (!count("created").empty()) {
    print_line("Changes:  ", count("created"), " created, ", count("updated"), " updated, ", count("removed"),
               " removed");
  }
  print_line("Players:  ", text_at(operation, "/participants"));
  print_line("Uploaded: ", text_at(operation, "/uploaded"), " of ", files, " files");
  print_line("Hash:     ", text_at(operation, "/hash"));
  print_changes("Kept from the draft, though the file lacks it (`darkwind pull` writes it there):",
                operation.at("kept"));
}

Result<json::value> send(const AuthoringClient& authoring, const WorldFile& file, const ApplyOptions& options) {
  json::object keys = DW_TRY(introduce_file(options));
  keys["note"] = concat("Applied ", quote(options.file.filename().native()));
  if (!options.stragglers.empty()) keys["stragglers"] = options.stragglers;
  if (!options.overlap.empty()) keys["overlap"] = options.overlap;
  keys["restart"] = options.restart;
  keys["replace"] = options.replace;
  Result<json::value> answer = authoring.call("POST", "development/file", with_document(keys, file.document));
  const bool is_lost = !answer && answer.error().code == ErrorCode::Ambiguous;
  return is_lost ? within("the outcome is unknown", std::move(answer)) : answer;
}

Result<> apply_once(const AuthoringClient& authoring, const ApplyOptions& options) {
  const WorldFile file = DW_TRY(read_world_file(options.file));
  // A wrong key or address is told as that, and not as the fault of a model or as an unknown outcome.
  std::ignore = DW_TRY(authoring.call("GET", "keyholder"));
  const size_t uploaded = DW_TRY(blaming(options.file, upload_assets(authoring, file)));
  json::value answer = DW_TRY(blaming(options.file, send(authoring, file, options)));
  json::value& operation = answer.at("operation");
  DW_TRY(refuse_clashes(answer, options.file,
                        operation.is_null()
                            ? "Nothing was changed. With --replace, the draft would become exactly the file."
                            : "The room has taken the file, but the draft has not: someone saved while it prepared."));
  warn_of_idle_settings(options.file, file.document);
  if (text_at(operation, "/state") != "live") {
    return fail(ErrorCode::Incompatible, "the room rejected ", options.file.native(),
                ", and it and the draft are unchanged: ", text_at(operation, "/reason"),
                advice_for(text_at(operation, "/obstacle")));
  }
  if (answer.at("lostPull") == true) {
    complain(concat("warning: ", options.file.native(),
                    " has nothing of what was last pulled into it, so it was taken for ",
                    "an older version, and the draft keeps that work. To take it out, add --replace."));
  }
  operation.as_object()["uploaded"] = uploaded;
  operation.as_object()["kept"] = answer.at("fromDraft");
  options.json ? print_line(canonical_json(operation)) : print_live(operation, file.assets.size());
  return {};
}

}  // namespace

Result<> run_apply(const ApplyOptions& options) {
  const AuthoringClient authoring = DW_TRY(AuthoringClient::open(options.remote));
  if (!options.watch) return apply_once(authoring, options);

  if (!options.json) print_line("Watching ", options.file.native(), ", its art and its scripts. Ctrl-C stops.");
  while (true) {
    const WorldWatch watch(options.file);
    if (const Result<> applied = apply_once(authoring, options); !applied) complain(applied.error().message);
    watch.wait_for_save();
  }
}

}  // namespace dw
