#include "authoring/drafting.h"
#include "http/arguments.h"
#include "http/descriptions.h"
#include "http/route.h"
#include "merge/changes.h"
#include "merge/folding.h"
#include "merge/merge.h"
#include "worldfile/script_merge.h"

namespace dw {
namespace {

/// Revision 0 is what there was before the first save.
Result<std::string> read_revision(const Stores& stores, uint64_t revision) {
  if (revision == 0) return "{}";
  return DW_TRY(read_saved(stores, revision)).document;
}

Result<std::string> read_side(const Stores& stores, const json::object& body, std::string_view key) {
  // In canonical form, so that 1.0 equals 1.
  if (body.at(key).is_object()) return canonical_json(body.at(key));
  const Result<uint64_t> revision = read_whole(body, key);
  if (!revision) return fail(ErrorCode::Invalid, key, ": expected a revision's number, or a world");
  return read_revision(stores, *revision);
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

struct MergeRequest {
  std::string base;
  std::string mine;
  std::string theirs;
  /// Of `theirs`, if that is a save.
  std::optional<uint64_t> revision;
  Choices choices;
};

Result<MergeRequest> read_merge(const Call& call) {
  const Stores& stores = call.world->stores();
  json::monotonic_resource arena;
  json::object body = DW_TRY(read_body(call.request, {"base", "mine"}, {"theirs", "choices"}, &arena));
  if (!body.contains("theirs")) body["theirs"] = DW_TRY(latest_stamp(stores.drafts)).revision;
  MergeRequest request;
  request.choices = DW_TRY(read_choices(body.if_contains("choices")));
  request.base = DW_TRY(read_side(stores, body, "base"));
  request.mine = DW_TRY(read_side(stores, body, "mine"));
  request.theirs = DW_TRY(read_side(stores, body, "theirs"));
  if (const Result<uint64_t> revision = read_whole(body, "theirs")) request.revision = *revision;
  return request;
}

}  // namespace

Result<HttpResponse> get_saved_changes(const Services&, const Call& call) {
  const uint64_t from = DW_TRY(read_whole(call.request, "from")).value_or(std::max<uint64_t>(call.number, 1) - 1);
  const std::string after = DW_TRY(read_revision(call.world->stores(), call.number));
  const std::string before = DW_TRY(read_revision(call.world->stores(), from));
  Folding both = DW_TRY(Folding::of({{{"", before}, {"", after}}}));
  const std::vector<Change> changes = list_changes(both.outline(0), both.outline(1));
  return json_response(json::object{{"from", from}, {"to", call.number}, {"changes", describe<Change>(changes)}});
}

Result<HttpResponse> post_merge(const Services&, const Call& call) {
  const Stores& stores = call.world->stores();
  const auto [base, mine, theirs, revision, choices] = DW_TRY(read_merge(call));
  Folding sides = DW_TRY(Folding::of({{{"base", base}, {"mine", mine}, {"theirs", theirs}}}));
  DW_TRY(merge_scripts(stores.assets, sides.outline(0), sides.outline(1), sides.outline(2)));

  const Merged merged = merge_worlds(sides.outline(0), sides.outline(1), sides.outline(2), choices);
  const Blame blamed = revision ? blame(stores, *revision, merged.clashes) : Blame();
  return document_response({{"revision", revision ? json::value(*revision) : json::value()},
                            {"clashes", describe<Clash>(merged.clashes, blamed)}},
                           sides.unfold(merged.world));
}

}  // namespace dw
