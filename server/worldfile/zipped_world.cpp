#include "worldfile/zipped_world.h"

#include <algorithm>

#include "assets/asset.h"
#include "authoring/world_file.h"
#include "base/decode_text.h"
#include "import/files/zip.h"
#include "import/script_format.h"
#include "storage/sql/worlds/asset_files.h"
#include "storage/sql/worlds/world_blobs.h"
#include "worldfile/asset_paths.h"
#include "worldfile/json_format.h"
#include "worldfile/pull_mark.h"
#include "worldfile/reconcile.h"

namespace dw {
namespace {

constexpr std::string_view kWorldName = "world.json";

bool is_world(ByteView bytes) {
  const auto parsed = decode_world_text(bytes, "").and_then([](const std::string& text) { return parse_json(text); });
  return parsed && parsed->is_object() && parsed->get_object().contains("places");
}

/// A world.json, or else any JSON file that holds a world.
Result<std::string> find_world_file(const ZippedFiles& files) {
  std::vector<std::string> named;
  std::vector<std::string> others;
  for (const auto& [path, bytes] : files) {
    if (to_lower(Path(path).filename().native()) == kWorldName) named.push_back(path);
    if (named.empty() && to_lower(path).ends_with(".json") && is_world(bytes)) others.push_back(path);
  }
  const std::vector<std::string>& found = named.empty() ? others : named;
  if (found.empty()) return fail(ErrorCode::Invalid, "it holds no world file, such as ", kWorldName);
  if (found.size() == 1) return found.front();
  return fail(ErrorCode::Invalid, "both ", quote(found[0]), " and ", quote(found[1]),
              " could be the world; zip one folder");
}

}  // namespace

Result<Bytes> zip_world(const Stores& stores, const Document& world, const Digest& base, const FileKeeper& keeper) {
  json::value written = DW_TRY(parse_json(world.text));
  ZippedFiles files;
  // In lower case, since that is how Windows and macOS compare names.
  std::map<std::string, Digest> taken;
  size_t total = 0;
  for (const auto& [asset, entry] : std::views::zip(world.assets, asset_entries_in(written) | std::views::values)) {
    const Digest hash = asset.hash;
    Bytes bytes = DW_TRY(stores.assets.read(hash));
    const auto is_free = [&](const std::string& path) {
      return taken.try_emplace(to_lower(path), hash).first->second == hash;
    };
    const std::string path = choose_asset_path(asset, DW_TRY(stores.asset_files.files_of(hash)), bytes, is_free);
    name_by_file(*entry, asset.kind, path, bytes);
    total += bytes.size();
    if (total > kMaxZippedBytes) {
      return fail(ErrorCode::Limit, "its files come to more than ", kMaxZippedBytes >> 20, " MiB; use `darkwind pull`");
    }
    files[path] = std::move(bytes);
  }
  if (std::ranges::contains(world.assets, AssetKind::Script, &AssetRef::kind)) {
    for (const auto& [name, text] : typing_files()) files.emplace(name, to_bytes(as_bytes(text)));
  }
  files[std::string(kWorldName)] = to_bytes(as_bytes(format_spread(written, "", {}) + '\n'));
  if (DW_TRY(stores.saved.contains(base))) {
    const std::string pull = DW_TRY(record_pull(stores, keeper, base, nullptr));
    files[concat(kWorldName, kPullMarkSuffix)] = to_bytes(as_bytes(write_pull_mark(pull)));
  }
  return write_zip(files);
}

Result<SentFile> unzip_world(const Stores& stores, AssetLibrary& assets, ByteView zip) {
  const ZippedFiles files = DW_TRY(read_zip(zip, {kMaxZippedFiles, kMaxZippedBytes}));
  const std::string name = DW_TRY(find_world_file(files));
  const std::string text = DW_TRY(decode_world_text(files.at(name), quote(name)));
  const auto find = [&](const AssetFile& asset) -> Result<FoundAsset> {
    const std::string path = (Path(name).parent_path() / path_of(asset.path)).lexically_normal();
    auto found = files.find(path);
    if (found == files.end())
      found = std::ranges::find(files, fold_name(path), [](const auto& file) { return fold_name(file.first); });
    if (found == files.end()) return fail(ErrorCode::NotFound, quote(asset.path), " is not in the ZIP file");
    return FoundAsset{asset.kind, static_cast<size_t>(std::distance(files.begin(), found))};
  };
  const auto imports_of = [&](const std::string& script) {
    const auto file_at = [&](const std::string& path) {
      return files.find((Path(name).parent_path() / path).lexically_normal());
    };
    const auto exists = [&](const std::string& path) { return file_at(path) != files.end(); };
    return find_imports(script, exists(script) ? decode_text(file_at(script)->second).value_or("") : "", exists);
  };
  std::vector<NamedFile> named;
  for (const auto& [path, bytes] : files) named.push_back({path, bytes});

  // The first reading learns which files are wanted, so that one importer serves them all.
  std::vector<FoundAsset> loose;
  const auto note = [&](const AssetFile& asset) -> Result<Digest> {
    const FoundAsset found = DW_TRY(find(asset));
    if (!asset.is_verbatim && !std::ranges::contains(loose, found)) loose.push_back(found);
    return sha256(named[found.file].bytes);
  };
  std::ignore = DW_TRY(within(quote(name), read_document(text, note, imports_of)));
  const UploadReport report = loose.empty() ? UploadReport() : DW_TRY(assets.add_upload(named, loose));

  const auto keep = [&](const AssetFile& asset) -> Result<Digest> {
    const size_t file = DW_TRY(find(asset)).file;
    const Digest hash = asset.is_verbatim ? sha256(named[file].bytes) : DW_TRY(report.assets.at(file).hash);
    if (asset.is_verbatim) DW_TRY(assets.add(asset.kind, hash, named[file].bytes));
    DW_TRY(BlobOwner(stores.sql, stores.world).grant(std::array{hash}));
    return stores.asset_files.add(hash, asset.path).transform([&] { return hash; });
  };
  SentFile sent;
  sent.document = DW_TRY(within(quote(name), read_document(text, keep, imports_of)));
  if (const auto mark = files.find(concat(name, kPullMarkSuffix)); mark != files.end()) {
    sent.marks = DW_TRY(within(quote(mark->first), read_pull_mark(mark->second)));
  }
  return sent;
}

}  // namespace dw
