#include "authoring/drafting.h"
#include "http/arguments.h"
#include "http/descriptions.h"
#include "http/route.h"

namespace dw {
namespace {

constexpr uint64_t kDefaultPageRevisions = 50;
constexpr uint64_t kMaxPageRevisions = 500;

HttpResponse draft_response(const Draft& draft) { return document_response(describe(draft.stamp), draft.document); }

}  // namespace

Result<HttpResponse> get_draft(const Services&, const Call& call) {
  return draft_response(DW_TRY(call.world->stores().drafts.latest()));
}

Result<> put_draft(const Services&, const Call& call, const Reply& reply) {
  json::monotonic_resource arena;
  json::object body =
      DW_TRY(read_body(call.request, {"baseRevision", "document"}, {"baseHash", "author", "note"}, &arena));
  const DraftBase base{DW_TRY(read_whole(body, "baseRevision")), DW_TRY(read_hash(body, "baseHash"))};
  Byline byline;
  byline.author = DW_TRY(read_line(body, "author", kMaxAuthorBytes));
  if (!call.is_owner) byline.author = call.creator;
  byline.note = DW_TRY(read_line(body, "note", kMaxNoteBytes));
  Document document = DW_TRY(make_document(body.at("document")));

  const auto render = [](const DraftStamp& stamp) {
    return json_response(json::object{{"revision", stamp.revision}, {"hash", stamp.hash.hex()}});
  };
  call.world->drafting().save(base, std::move(document), replying<DraftStamp>(reply, render), std::move(byline));
  return {};
}

Result<> get_draft_head(const Services&, const Call& call, const Reply& reply) {
  const std::optional<uint64_t> after = DW_TRY(read_whole(call.request, "after"));
  const DraftStamp latest = DW_TRY(latest_stamp(call.world->stores().drafts));
  const auto tell = [reply](const DraftStamp& stamp) { reply(json_response(describe(stamp))); };
  if (after == latest.revision) {
    call.world->drafting().watch().await_newer(latest, tell);
  } else {
    tell(latest);
  }
  return {};
}

Result<HttpResponse> get_saved_list(const Services&, const Call& call) {
  const uint64_t before = DW_TRY(read_whole(call.request, "before")).value_or(kMaxRevision);
  const uint64_t limit = DW_TRY(read_whole(call.request, "limit")).value_or(kDefaultPageRevisions);
  if (limit == 0 || limit > kMaxPageRevisions)
    return fail(ErrorCode::Invalid, "limit: expected 1 to ", kMaxPageRevisions);

  const Stores& stores = call.world->stores();
  const std::vector<DraftStamp> stamps = DW_TRY(stores.drafts.history(limit, before));
  json::array revisions;
  for (const DraftStamp& stamp : stamps) {
    const bool is_kept = DW_TRY(stores.saved.contains(stamp.hash));
    revisions.emplace_back(describe(stamp)).get_object()["kept"] = is_kept;
  }
  const ArchiveUsage used = DW_TRY(stores.saved.usage());
  const bool has_older = !stamps.empty() && stamps.back().revision > 1;
  return json_response(
      json::object{{"revisions", revisions},
                   {"next", has_older ? json::value(stamps.back().revision) : json::value()},
                   {"usage", json::object{{"bytes", used.bytes}, {"maxBytes", stores.saved.capacity().bytes}}}});
}

Result<HttpResponse> get_saved(const Services&, const Call& call) {
  return draft_response(DW_TRY(read_saved(call.world->stores(), call.number)));
}

}  // namespace dw
