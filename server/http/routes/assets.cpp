#include <ranges>

#include "http/route.h"
#include "http/transport/form_data.h"
#include "reflect/json.h"
#include "storage/sql/model_files.h"

namespace dw {
namespace {

/// When no model imports, the error names this many causes.
constexpr size_t kMaxCausesNamed = 8;

Result<json::object> read_facts(Models& models, const Digest& hash) {
  const ImportedModel model = DW_TRY(models.find(hash));
  json::value facts = DW_TRY(parse_json(model.facts));
  if (!facts.is_object()) return fail(ErrorCode::Corrupt, "the facts of the model ", hash.hex(), " are damaged");
  facts.get_object().insert({{"sha256", hash.hex()}, {"bytes", model.cooked.source_bytes}});
  return std::move(facts.get_object());
}

Error join_causes(std::span<const NamedFile> files, const UploadReport& report) {
  Error joined{report.models.begin()->second.error().code, ""};
  for (const auto& [file, outcome] : report.models | std::views::take(kMaxCausesNamed)) {
    joined.message +=
        concat(joined.message.empty() ? "" : "\n", quote(files[file].name), ": ", outcome.error().message);
  }
  if (report.models.size() > kMaxCausesNamed)
    joined.message += concat("\nand ", report.models.size() - kMaxCausesNamed, " more");
  return joined;
}

}  // namespace

Result<HttpResponse> get_asset(const Services& services, const Call& call) {
  const Bytes model = DW_TRY(services.site.stores().assets.read(call.hash));
  return cut_to_range(call.request, text_response(kBinary, as_text(model)));
}

Result<HttpResponse> put_asset(const Services& services, const Call& call) {
  DW_TRY(services.site.library().models().add(call.hash, as_bytes(call.request.body)));
  DW_TRY(services.site.stores().model_files.add(call.hash, call.request.query("file").value_or("")));
  return json_response(json::object{{"sha256", call.hash.hex()}, {"bytes", call.request.body.size()}});
}

Result<HttpResponse> get_cooked_asset(const Services& services, const Call& call) {
  const CookedModel cooked = DW_TRY(services.site.library().models().find(call.hash)).cooked;
  return text_response(kBinary, as_text(*cooked.bytes));
}

Result<HttpResponse> get_asset_facts(const Services& services, const Call& call) {
  return json_response(DW_TRY(read_facts(services.site.library().models(), call.hash)));
}

Result<HttpResponse> post_import(const Services& services, const Call& call) {
  Models& models = services.site.library().models();
  const std::vector<NamedFile> files = DW_TRY(read_form_files(call.request, kMaxUploadFiles));
  const UploadReport report = DW_TRY(models.add_upload(files));

  ModelFiles& origins = services.site.stores().model_files;
  json::array imported;
  json::array refused;
  for (const auto& [file, outcome] : report.models) {
    if (outcome) {
      json::object& model = imported.emplace_back(DW_TRY(read_facts(models, *outcome))).get_object();
      model["file"] = files[file].name;
      json::array& namesakes = model["namesakes"].emplace_array();
      for (const ModelOrigin& origin : DW_TRY(origins.namesakes_of(files[file].name))) {
        namesakes.push_back(json::object{{"sha256", origin.hash.hex()}, {"file", origin.file}});
      }
    } else {
      refused.push_back(json::object{{"file", files[file].name}, {"message", as_utf8(outcome.error().message)}});
    }
  }
  if (imported.empty()) return std::unexpected(join_causes(files, report));
  for (const auto& [file, outcome] : report.models) {
    if (outcome) DW_TRY(origins.add(*outcome, in_models_folder(files[file].name)));
  }
  json::array unused;
  for (const size_t file : report.unused) unused.emplace_back(files[file].name);
  return json_response(json::object{{"models", imported}, {"refused", refused}, {"unused", unused}});
}

}  // namespace dw
