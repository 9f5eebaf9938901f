#include "content/json.h"
#include "http/route.h"

namespace dw {
namespace {

/// The draft revision that the caller last saw, and one more value.
struct BasedRequest {
  uint64_t base_revision = 0;
  json::value value;
};

Result<BasedRequest> read_based_request(const HttpRequest& request, std::string_view key) {
  json::value body = DW_TRY(within("the request's body", parse_json(request.body)));
  json::object* fields = body.if_object();
  if (!fields || !fields->contains("baseRevision") || !fields->contains(key)) {
    return fail(ErrorCode::Invalid, "expected a body like {\"baseRevision\": …, \"", key, "\": …}");
  }
  for (const auto& field : *fields) {
    if (field.key() == "baseRevision" || std::string_view(field.key()) == key) continue;
    return fail(ErrorCode::Invalid, "the request's body has an unknown key ", quote(field.key()));
  }
  const auto base_revision = fields->at("baseRevision").try_to_number<uint64_t>();
  if (!base_revision) return fail(ErrorCode::Invalid, "baseRevision: expected a whole number");
  return BasedRequest{*base_revision, std::move(fields->at(key))};
}

}  // namespace

Result<HttpResponse> get_asset(const Services& services, const Call& call) {
  const Bytes model = DW_TRY(services.site.stores().assets.read(call.hash));
  return text_response("application/octet-stream", as_text(model));
}

Result<HttpResponse> put_asset(const Services& services, const Call& call) {
  DW_TRY(services.site.library().add_model(call.hash, as_bytes(call.request.body)));
  return json_response(json::object{{"sha256", call.hash.hex()}, {"bytes", call.request.body.size()}});
}

Result<HttpResponse> get_draft(const Services& services, const Call&) {
  const Draft draft = DW_TRY(services.site.stores().drafts.latest());
  // Spliced, so that the document stays the bytes that were hashed.
  return text_response("application/json", concat(R"({"revision":)", draft.stamp.revision, R"(,"hash":")",
                                                  draft.stamp.hash.hex(), R"(","document":)", draft.document, '}'));
}

Result<> put_draft(const Services& services, const Call& call, const Reply& reply) {
  const BasedRequest request = DW_TRY(read_based_request(call.request, "document"));
  Document document = DW_TRY(read_document(canonical_json(request.value)));
  const auto render = [](const DraftStamp& stamp) {
    return json_response(json::object{{"revision", stamp.revision}, {"hash", stamp.hash.hex()}});
  };
  services.site.drafting().save(request.base_revision, std::move(document), replying<DraftStamp>(reply, render));
  return {};
}

}  // namespace dw
