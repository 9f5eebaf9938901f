#include "content/reading/document.h"

#include <set>

#include "assets/asset.h"
#include "assets/script_asset.h"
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
  const std::string path = normal_path(entry.path.value_or(entry.file.value_or(usual_script_path(entry.id))));
  return {entry.id, type.kind, entry.hash.value_or(Digest{}), type.kind == AssetKind::Script ? path : ""};
}

/// Empty unless the entry has that key, with text.
std::string text_of(const json::value& entry, std::string_view key) {
  const json::value* value = entry.is_object() ? entry.get_object().if_contains(key) : nullptr;
  return value && value->is_string() ? std::string(value->get_string()) : "";
}

void add_imports(json::array& scripts, const ImportFinder& find_imports) {
  std::set<std::string> listed;
  for (const json::value& entry : scripts) listed.insert(normal_path(text_of(entry, "file")));
  for (size_t index = 0; index < scripts.size() && index <= kMaxScripts; ++index) {
    const std::string file = normal_path(text_of(scripts[index], "file"));
    for (const std::string& path : file.empty() ? std::vector<std::string>() : find_imports(file)) {
      if (listed.insert(path).second) scripts.push_back(json::object{{"id", path}, {"file", path}});
    }
  }
}

/// So that a file which lists them and one which does not are the same world.
void put_imported_last(json::array& scripts) {
  std::ranges::stable_sort(scripts, {}, [](const json::value& entry) {
    const std::string id = text_of(entry, "id");
    return id == text_of(entry, "file") || id == text_of(entry, "path") ? id : "";
  });
}

Result<> check_size(size_t bytes) {
  if (bytes <= kMaxDocumentBytes) return {};
  return fail(ErrorCode::Limit, "the world has ", bytes, " bytes; the limit is ", kMaxDocumentBytes >> 20, " MiB");
}

}  // namespace

std::string normal_path(std::string_view path) {
  std::string slashed(path);
  std::ranges::replace(slashed, '\\', '/');
  std::vector<std::string_view> parts;
  for (const auto each : std::views::split(slashed, '/')) {
    const std::string_view part(each);
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  std::string joined;
  for (const std::string_view part : parts) joined += concat(joined.empty() ? "" : "/", part);
  return joined;
}

Result<Document> read_document(std::string_view text, const AssetFileResolver& resolve,
                               const ImportFinder& find_imports) {
  DW_TRY(check_size(text.size()));
  json::monotonic_resource arena;
  json::value world = DW_TRY(parse_json(text, &arena));
  return make_document(world, resolve, find_imports);
}

Result<Document> make_document(json::value& world, const AssetFileResolver& resolve, const ImportFinder& find_imports) {
  if (json::value* scripts = world.is_object() ? world.get_object().if_contains("scripts") : nullptr;
      scripts && scripts->is_array()) {
    if (find_imports) add_imports(scripts->get_array(), find_imports);
    put_imported_last(scripts->get_array());
  }
  types::respell(world_type().info, world);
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
    entry->erase("path");
    if (kind == AssetKind::Script && asset->path != usual_script_path(asset->id)) (*entry)["path"] = asset->path;
    (*entry)["sha256"] = asset++->hash.hex();
  }
  document.text = canonical_json(world);
  DW_TRY(check_size(document.text.size()));
  document.hash = sha256(document.text);
  return document;
}

}  // namespace dw
