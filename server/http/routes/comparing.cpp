#include "authoring/drafting.h"
#include "http/arguments.h"
#include "http/descriptions.h"
#include "http/route.h"
#include "merge/changes.h"
#include "merge/merge.h"
#include "worldfile/script_merge.h"

namespace dw {
namespace {

/// Revision 0 is what there was before the first save.
Result<Outline> outline_saved(const Stores& stores, uint64_t revision) {
  return revision == 0 ? outline_text("{}") : outline_text(DW_TRY(read_saved(stores, revision)).document);
}

Result<Outline> read_side(const Stores& stores, const json::object& body, std::string_view key) {
  // In canonical form, so that 1.0 equals 1.
  if (body.at(key).is_object()) return within(key, outline_text(canonical_json(body.at(key))));
  const Result<uint64_t> revision = read_whole(body, key);
  if (!revision) return fail(ErrorCode::Invalid, key, ": expected a revision's number, or a world");
  return outline_saved(stores, *revision);
}

Result<Choices> read_choices(const json::value* given) {
  Choices choices;
  if (!given) return choices;
  const auto malformed = fail(ErrorCode::Invalid, R"(choices: expected "mine" or "theirs" under each clash's id)");
  if (!given->is_object()) return malformed;
  for (const auto& [id, side] : given->get_object()) {
    if (side != "mine" && side != "theirs") return malformed;
    choices.emplace(id, side == "mine" ? MergeSide::Mine : MergeSide::Theirs);
  }
  return choices;
}

}  // namespace

Result<HttpResponse> get_saved_changes(const Services&, const Call& call) {
  const uint64_t from = DW_TRY(read_whole(call.request, "from")).value_or(std::max<uint64_t>(call.number, 1) - 1);
  const Outline after = DW_TRY(outline_saved(call.world->stores(), call.number));
  const Outline before = DW_TRY(outline_saved(call.world->stores(), from));
  return json_response(
      json::object{{"from", from}, {"to", call.number}, {"changes", describe<Change>(list_changes(before, after))}});
}

Result<HttpResponse> post_merge(const Services&, const Call& call) {
  const Stores& stores = call.world->stores();
  json::object body = DW_TRY(read_body(call.request, {"base", "mine"}, {"theirs", "choices"}));
  if (!body.contains("theirs")) body["theirs"] = DW_TRY(latest_stamp(stores.drafts)).revision;
  const Choices choices = DW_TRY(read_choices(body.if_contains("choices")));
  const Outline base = DW_TRY(read_side(stores, body, "base"));
  Outline mine = DW_TRY(read_side(stores, body, "mine"));
  Outline theirs = DW_TRY(read_side(stores, body, "theirs"));
  DW_TRY(merge_scripts(stores.assets, base, mine, theirs));

  Merged merged = merge_worlds(base, mine, theirs, choices);
  const Result<uint64_t> revision = read_whole(body, "theirs");
  const Blame blamed = revision ? blame(stores, *revision, merged.clashes) : Blame();
  json::object answer{{"revision", revision ? json::value(*revision) : json::value()},
                      {"clashes", describe<Clash>(merged.clashes, blamed)}};
  answer["document"] = std::move(merged.world);
  return json_response(answer);
}

}  // namespace dw
