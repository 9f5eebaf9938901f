#include "content/reading/document.h"

#include "assets/asset.h"
#include "content/reading/world_type.h"

namespace dw {
namespace {

void check_format(const Field& root) {
  if (!root.value().is_object()) return root.reject("expected a world: {\"format\": 1, …}");
  const Field format = root["format"];
  if (!format && root["asset"]) return root.reject("this is a glTF model, not a world");
  const float version = format.number({0, 1e6});
  if (version != kWorldFormat) {
    format.reject(concat("this version of Darkwind reads format ", kWorldFormat, ", not ", double{version}));
  }
}

AssetRef read_asset(const Field& field, const AssetType& type, const AssetFileResolver& resolve) {
  AssetEntry entry;
  world_key_type(type.list).items->read(field, &entry);
  if (entry.file && !resolve) {
    field["file"].reject(
        concat("the server cannot read your files; upload the ", type.name, " and give its \"sha256\" instead"));
  }
  if (entry.file && field.ok()) {
    const Result<Digest> digest = resolve({type.kind, *entry.file, entry.hash.has_value()});
    if (!digest) field["file"].reject(digest.error().message);
    if (digest && *digest != entry.hash.value_or(*digest)) {
      field["sha256"].reject("is not the hash of the \"file\"; keep either \"file\" or \"sha256\"");
    }
    entry.hash = digest.value_or(Digest{});
  }
  return {entry.id, type.kind, entry.hash.value_or(Digest{})};
}

Result<> check_size(size_t bytes) {
  if (bytes <= kMaxDocumentBytes) return {};
  return fail(ErrorCode::Limit, "the world has ", bytes, " bytes; the limit is ", kMaxDocumentBytes >> 20, " MiB");
}

}  // namespace

Result<Document> read_document(std::string_view text, const AssetFileResolver& resolve) {
  DW_TRY(check_size(text.size()));
  json::monotonic_resource arena;
  json::value world = DW_TRY(parse_json(text, &arena));

  Document document;
  Reading reading(world);
  check_format(reading.root());
  for (const AssetType& type : asset_types()) {
    for (const Field& entry : reading.root()[type.list].elements(type.max_count)) {
      document.assets.push_back(read_asset(entry, type, resolve));
    }
  }
  DW_TRY(reading.result());

  auto asset = document.assets.begin();
  for (const auto& [kind, entry] : asset_entries_in(world)) {
    entry->erase("file");
    (*entry)["sha256"] = asset++->hash.hex();
  }
  document.text = canonical_json(world);
  DW_TRY(check_size(document.text.size()));
  document.hash = sha256(document.text);
  return document;
}

}  // namespace dw
