// Between the draft and the folders that creators keep.

#include "authoring/drafting.h"
#include "hosting/file_apply.h"
#include "http/arguments.h"
#include "http/descriptions.h"
#include "http/route.h"
#include "storage/sql/worlds/asset_files.h"
#include "worldfile/pull_mark.h"
#include "worldfile/zipped_world.h"

namespace dw {
namespace {

/// In each list of an answer. The rest are only counted.
constexpr size_t kMaxListed = 100;

Result<FileKeeper> read_keeper(const json::object& body, const Call& call) {
  FileKeeper keeper{call.creator, DW_TRY(read_line(body, "author", kMaxAuthorBytes)),
                    DW_TRY(read_hash(body, "folder")).value_or(Digest{})};
  if (!call.is_owner) keeper.author.clear();
  return keeper;
}

Result<SentFile> read_file(json::object& body, const Call& call) {
  const std::string mark = DW_TRY(read_line(body, "base", kMaxPullMarkBytes));
  return SentFile{DW_TRY(make_document(body.at("document"))), DW_TRY(read_keeper(body, call)),
                  DW_TRY(read_pull_mark(as_bytes(mark)))};
}

Result<MergePolicy> read_merging(const json::object& body) {
  MergePolicy policy{.replace = DW_TRY(read_flag(body, "replace")).value_or(false)};
  if (const json::value* side = body.if_contains("prefer")) {
    if (*side != "file" && *side != "draft") return fail(ErrorCode::Invalid, R"(prefer: expected "file" or "draft")");
    policy.preferred = *side == "file" ? MergeSide::Mine : MergeSide::Theirs;
  }
  return policy;
}

/// With a `revision`, each is traced to the save that it came by.
template <class Thing>
json::object summarize(const std::vector<Thing>& things, const Stores& stores, uint64_t revision = 0) {
  const std::span<const Thing> listed = std::span(things).first(std::min(things.size(), kMaxListed));
  return {{"count", things.size()},
          {"list", describe(listed, revision > 0 ? blame(stores, revision, listed) : Blame())}};
}

json::object report(const Reconciled& reconciled, const Stores& stores) {
  return {{"clashes", summarize(reconciled.clashes, stores, reconciled.draft.revision)},
          {"fromDraft", summarize(reconciled.from_draft, stores, reconciled.draft.revision)},
          {"lostPull", reconciled.ancestor.has_lost_pull}};
}

}  // namespace

Result<HttpResponse> post_development_file(const Services& services, const Call& call) {
  json::monotonic_resource arena;
  json::object body = DW_TRY(
      read_body(call.request, {"document"},
                {"base", "author", "folder", "note", "prefer", "replace", "stragglers", "overlap", "restart"}, &arena));
  FileApply request{.file = DW_TRY(read_file(body, call)), .merging = DW_TRY(read_merging(body))};
  request.byline = {call.is_owner ? request.file.keeper.author : call.creator,
                    DW_TRY(read_line(body, "note", kMaxNoteBytes))};
  const json::value policies = std::move(body);
  Reading reading(policies);
  request.policy = read_policy(reading.root());
  DW_TRY(reading.result());

  const FileOutcome outcome = DW_TRY(apply_file(services.site, *call.world, std::move(request)));
  json::object answer = report(outcome.reconciled, call.world->stores());
  answer["operation"] = outcome.operation ? describe(*outcome.operation) : json::value();
  return json_response(answer);
}

Result<HttpResponse> post_pull(const Services&, const Call& call) {
  const Stores& stores = call.world->stores();
  json::monotonic_resource arena;
  json::object body = DW_TRY(read_body(call.request, {}, {"document", "base", "author", "folder", "prefer"}, &arena));
  const bool is_new = !body.contains("document");
  Reconciled pulled;
  if (is_new) {
    const Draft draft = DW_TRY(stores.drafts.latest());
    pulled = {.draft = draft.stamp, .merged = DW_TRY(read_document(draft.document))};
  } else {
    pulled = DW_TRY(reconcile(stores, DW_TRY(read_file(body, call)), Errand::Pull, DW_TRY(read_merging(body))));
  }

  json::object answer = report(pulled, stores);
  answer["fromFile"] = summarize(pulled.from_file, stores);
  answer["revision"] = pulled.draft.revision;
  answer["hash"] = pulled.draft.hash.hex();
  if (!pulled.clashes.empty()) return json_response(answer);

  // A file that is based on the draft already keeps its mark, so that a pull with nothing new changes nothing.
  const bool is_current = sha256(pulled.ancestor.document) == pulled.draft.hash && !pulled.ancestor.has_lost_pull;
  answer["base"] = is_current ? pulled.ancestor.pull
                              : DW_TRY(record_pull(stores, DW_TRY(read_keeper(body, call)), pulled.draft.hash,
                                                   is_new ? nullptr : &pulled.ancestor));
  json::object& files = answer["files"].emplace_object();
  for (const AssetRef& asset : pulled.merged.assets) {
    const std::vector<std::string> origins = DW_TRY(stores.asset_files.files_of(asset.hash));
    files[asset.hash.hex()] = json::array(origins.begin(), origins.end());
  }
  answer["document"] = DW_TRY(parse_json(pulled.merged.text));
  return json_response(answer);
}

Result<HttpResponse> post_zip(const Services& services, const Call& call) {
  const Stores& stores = call.world->stores();
  json::object body = DW_TRY(read_body(call.request, {}, {"document", "baseHash"}));
  const bool is_own = body.contains("document");
  Document document =
      DW_TRY(is_own ? make_document(body.at("document")) : read_document(DW_TRY(stores.drafts.latest()).document));
  // The folder is to pass `check`.
  const SharedWorld world = DW_TRY(services.site.library().compile_for(stores, std::move(document)));
  const Digest base = is_own ? DW_TRY(read_hash(body, "baseHash")).value_or(Digest{}) : world->document.hash;
  return text_response("application/zip",
                       as_text(DW_TRY(zip_world(stores, world->document, base, {.creator = call.creator}))));
}

Result<HttpResponse> post_unzip(const Services& services, const Call& call) {
  const Stores& stores = call.world->stores();
  Library& library = services.site.library();
  const SentFile file = DW_TRY(unzip_world(stores, library.assets(), as_bytes(call.request.body)));
  std::ignore = DW_TRY(library.compile_for(stores, file.document));
  const Ancestor ancestor = DW_TRY(find_ancestor(stores, file, Errand::Pull));
  return text_response("application/json",
                       concat(R"({"base":)", ancestor.document, R"(,"document":)", file.document.text, '}'));
}

}  // namespace dw
