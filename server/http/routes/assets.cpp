#include <ranges>

#include "http/route.h"
#include "http/transport/form_data.h"
#include "reflect/json.h"
#include "storage/sql/worlds/asset_files.h"
#include "storage/sql/worlds/world_blobs.h"

namespace dw {
namespace {

/// When no file imports, the error names this many causes.
constexpr size_t kMaxCausesNamed = 8;

Result<AssetKind> read_kind(const Call& call) {
  const std::string name = call.request.query("kind").value_or("model");
  if (const AssetType* type = find_asset_type(name)) return type->kind;
  return fail(ErrorCode::Invalid, "there is no kind of asset called ", quote(name));
}

BlobOwner owner_of(const Call& call) { return {call.world->stores().sql, call.world->key()}; }

Result<> check_owned(const Call& call) {
  return DW_TRY(owner_of(call).owns(call.hash)) ? Result<>() : unknown_asset(call.hash);
}

Result<json::object> read_facts(AssetLibrary& assets, AssetKind kind, const Digest& hash) {
  const ImportedAsset asset = DW_TRY(assets.find(kind, hash));
  json::value facts = DW_TRY(parse_json(asset.facts));
  if (!facts.is_object()) return fail(ErrorCode::Corrupt, "the facts of ", hash.hex(), " are damaged");
  facts.get_object().insert({{"sha256", hash.hex()}, {"bytes", asset.cooked.source_bytes}});
  return std::move(facts.get_object());
}

Result<Bytes> read_file(const Services& services, const Call& call) {
  const std::optional<std::string> named = call.request.query("derived");
  if (!named || *named == call.hash.hex()) return call.world->stores().assets.read(call.hash);
  const std::optional<Digest> derived = Digest::from_hex(*named);
  if (!derived) return fail(ErrorCode::Invalid, "derived: expected 64 lowercase hexadecimal digits");
  DW_TRY(check_owned(call));
  return services.site.library().assets().read_derived(DW_TRY(read_kind(call)), call.hash, *derived);
}

Error join_causes(std::span<const NamedFile> files, const UploadReport& report) {
  Error joined{report.assets.begin()->second.hash.error().code, ""};
  for (const auto& [file, outcome] : report.assets | std::views::take(kMaxCausesNamed)) {
    joined.message +=
        concat(joined.message.empty() ? "" : "\n", quote(files[file].name), ": ", outcome.hash.error().message);
  }
  if (report.assets.size() > kMaxCausesNamed)
    joined.message += concat("\nand ", report.assets.size() - kMaxCausesNamed, " more");
  return joined;
}

}  // namespace

Result<HttpResponse> get_asset(const Services& services, const Call& call) {
  const Bytes file = DW_TRY(read_file(services, call));
  return cut_to_range(call.request, text_response(kBinary, as_text(file)));
}

Result<HttpResponse> put_asset(const Services& services, const Call& call) {
  DW_TRY(services.site.library().assets().add(DW_TRY(read_kind(call)), call.hash, as_bytes(call.request.body)));
  DW_TRY(owner_of(call).grant(std::array{call.hash}));
  DW_TRY(call.world->stores().asset_files.add(call.hash, call.request.query("file").value_or("")));
  return json_response(json::object{{"sha256", call.hash.hex()}, {"bytes", call.request.body.size()}});
}

Result<HttpResponse> get_cooked_asset(const Services& services, const Call& call) {
  DW_TRY(check_owned(call));
  const CookedAsset cooked = DW_TRY(services.site.library().assets().find(DW_TRY(read_kind(call)), call.hash)).cooked;
  return with_header(text_response(kBinary, as_text(*cooked.bytes)), "darkwind-file-bytes",
                     concat(cooked.source_bytes));
}

Result<HttpResponse> get_asset_facts(const Services& services, const Call& call) {
  DW_TRY(check_owned(call));
  return json_response(DW_TRY(read_facts(services.site.library().assets(), DW_TRY(read_kind(call)), call.hash)));
}

Result<HttpResponse> post_import(const Services& services, const Call& call) {
  AssetLibrary& assets = services.site.library().assets();
  const std::vector<NamedFile> sent = DW_TRY(read_form_files(call.request, kMaxUploadFiles));
  const Drop drop = DW_TRY(Drop::open(sent));
  const std::span<const NamedFile> files = drop.files();
  // For a file that could be of several kinds, such as a grey PNG.
  std::vector<FoundAsset> chosen;
  for (size_t file = 0; file < files.size() && call.request.query("kind"); ++file)
    chosen.push_back({DW_TRY(read_kind(call)), file});
  const UploadReport report = DW_TRY(chosen.empty() ? assets.add_drop(files) : assets.add_upload(files, chosen));
  AssetFiles& origins = call.world->stores().asset_files;

  json::object answer;
  for (const AssetType& type : asset_types()) answer[type.list].emplace_array();
  json::array refused;
  for (const auto& [file, outcome] : report.assets) {
    if (!outcome.hash) {
      refused.push_back(json::object{{"file", files[file].name}, {"message", as_utf8(outcome.hash.error().message)}});
      continue;
    }
    DW_TRY(owner_of(call).grant(std::array{*outcome.hash}));
    json::object facts = DW_TRY(read_facts(assets, outcome.kind, *outcome.hash));
    facts["file"] = files[file].name;
    json::array& namesakes = facts["namesakes"].emplace_array();
    for (const AssetOrigin& origin : DW_TRY(origins.namesakes_of(files[file].name))) {
      namesakes.push_back(json::object{{"sha256", origin.hash.hex()}, {"file", origin.file}});
    }
    answer[type_of(outcome.kind).list].get_array().push_back(std::move(facts));
  }
  if (refused.size() == report.assets.size()) return std::unexpected(join_causes(files, report));
  for (const auto& [file, outcome] : report.assets) {
    if (outcome.hash) DW_TRY(origins.add(*outcome.hash, in_folder_of(outcome.kind, files[file].name)));
  }

  answer["refused"] = std::move(refused);
  json::array& unused = answer["unused"].emplace_array();
  for (const size_t file : report.unused) unused.emplace_back(files[file].name);
  return json_response(answer);
}

}  // namespace dw
