#include "cli/commands/pull.h"

#include "assets/asset.h"
#include "authoring/assets/cooking.h"
#include "authoring/assets/importer.h"
#include "base/decode_text.h"
#include "base/file_system.h"
#include "cli/console.h"
#include "cli/remote/authoring_client.h"
#include "components/lookups.h"
#include "core/limits.h"
#include "worldfile/asset_paths.h"
#include "worldfile/json_format.h"
#include "worldfile/json_rewrite.h"
#include "worldfile/pull_mark.h"

namespace dw {
namespace {

namespace fs = std::filesystem;

/// The world file before the pull.
struct Existing {
  Bytes bytes;
  std::string text;
  WorldFile world;
};

/// Empty if there is no such file.
Result<Bytes> read_if_there(const Path& file, size_t max_bytes) {
  std::error_code error;
  return fs::exists(fs::symlink_status(file, error)) ? read_named_file(file, max_bytes) : Bytes();
}

/// Whole or not at all. A link stays a link, and the file keeps its permissions.
Result<> replace_file(const Path& file, ByteView bytes) {
  std::error_code error;
  const Path target = fs::weakly_canonical(fs::absolute(file, error), error);
  fs::create_directories(target.parent_path(), error);
  const fs::file_status before = fs::status(target, error);
  DW_TRY(write_durably(local_file_system(), target, bytes));
  using enum fs::perms;
  fs::permissions(
      target, fs::exists(before) ? before.permissions() : owner_read | owner_write | group_read | others_read, error);
  return {};
}

/// Gives each asset of the pulled world a file, and keeps the bytes of those that the folder lacks.
class AssetPlacer {
 public:
  AssetPlacer(const AuthoringClient& authoring, const SyncOptions& options, const Existing& existing)
      : authoring_(authoring), options_(options), existing_(existing.world) {
    json::value old = parse_json(existing.text).value_or(nullptr);
    for (const auto& [kind, entry] : asset_entries_in(old)) {
      if (entry->contains("file")) old_entries_.emplace(AssetName{kind, text_at(*entry, "/id")}, *entry);
    }
  }

  /// `assets` are those that `world` lists.
  Result<> place(std::span<const AssetRef> assets, json::value& world, const json::value& origins) {
    std::vector<std::pair<AssetRef, json::object*>> homeless;
    for (const auto& [asset, entry] : std::views::zip(assets, asset_entries_in(world) | std::views::values)) {
      if (asset.kind == AssetKind::Script && DW_TRY(place_script(asset, *entry))) continue;
      if (!keep_file(asset, *entry)) homeless.emplace_back(asset, entry);
    }
    for (const auto& [asset, entry] : homeless) {
      DW_TRY(within(concat("the ", type_of(asset.kind).name, ' ', quote(asset.id)), fetch(asset, *entry, origins)));
    }
    if (json::value* scripts = world.as_object().if_contains("scripts")) leave_imports_unlisted(scripts->as_array());
    return {};
  }

  Result<CookedAsset> cook(const AssetRef& asset) const {
    const auto& files = existing_.assets.contains(asset.hash) ? existing_.assets : fetched_;
    return DW_TRY(import_in_sandbox(asset.kind, *files.at(asset.hash), Age::Stored)).cooked;
  }

  const std::map<std::string, SharedBytes>& to_write() const { return to_write_; }

 private:
  /// Says whether it has a file now: the one that it is imported from.
  Result<bool> place_script(const AssetRef& asset, json::object& entry) {
    const auto is_own = [&](const auto& file) { return normal_path(file.first) == asset.path; };
    const auto own = std::ranges::find_if(existing_.files, is_own);
    if (own == existing_.files.end() && !has_fixed_path(asset)) return false;
    const Result<Bytes> present = pack_file(asset.kind, folder() / asset.path);
    const Bytes& bytes = *DW_TRY(obtain(asset));
    if (present != bytes) {
      std::error_code absent;
      if (fs::exists(fs::symlink_status(folder() / asset.path, absent)) &&
          !(present && DW_TRY(authoring_.has_asset(sha256(*present))))) {
        return fail(ErrorCode::Conflict, "nothing was changed, because the script ", quote(asset.id), " belongs in ",
                    quote(asset.path), ", which holds something else; move that away");
      }
      to_write_[asset.path] = DW_TRY(obtain(asset));
    }
    claimed_.emplace(key_of(asset.path), asset.hash);
    name_by_file(entry, asset.kind, asset.path, bytes);
    if (own != existing_.files.end()) entry["file"] = own->first;
    return true;
  }

  /// The file goes on leaving it to their imports to name them.
  void leave_imports_unlisted(json::array& scripts) const {
    const auto is_unlisted = [&](const json::value& entry) {
      const std::string id = text_at(entry, "/id");
      return id == text_at(entry, "/file") && !old_entries_.contains({AssetKind::Script, id});
    };
    scripts.erase(std::remove_if(scripts.begin(), scripts.end(), is_unlisted), scripts.end());
  }

  Result<SharedBytes> obtain(const AssetRef& asset) {
    if (asset.kind == AssetKind::Script && existing_.assets.contains(asset.hash))
      return existing_.assets.at(asset.hash);
    if (!fetched_.contains(asset.hash)) {
      if (!options_.json) print_line("Downloading ", quote(asset.id));
      fetched_[asset.hash] = share(DW_TRY(authoring_.download(asset.hash)));
    }
    return fetched_[asset.hash];
  }

  /// Its own file, or else that of an asset which has been renamed.
  bool keep_file(const AssetRef& asset, json::object& entry) {
    const auto fits = [&](const auto& old) { return existing_.files.at(text_at(old.second, "/file")) == asset.hash; };
    auto old = old_entries_.find({asset.kind, asset.id});
    if (old == old_entries_.end() || !fits(*old)) old = std::ranges::find_if(old_entries_, fits);
    if (old == old_entries_.end()) return false;
    entry["file"] = old->second.at("file");
    claimed_.emplace(key_of(text_at(entry, "/file")), asset.hash);
    if (!old->second.contains("sha256")) entry.erase("sha256");
    return true;
  }

  /// As Windows and macOS compare names.
  static std::string key_of(const std::string& path) { return to_lower(Path(path).lexically_normal().native()); }

  /// An asset that has been imported again takes the place of its file, if nothing is lost by that: no other asset
  /// needs it, and the server has those very bytes.
  Result<std::optional<std::string>> own_file(const AssetRef& asset, ByteView bytes) const {
    const auto old = old_entries_.find({asset.kind, asset.id});
    if (old == old_entries_.end() || !format_of(asset.kind).survives_packing(bytes)) return std::nullopt;
    const std::string path = text_at(old->second, "/file");
    if (!is_plain_path(Path(path).lexically_normal().native()) ||
        !to_lower(path).ends_with(format_of(asset.kind).extension_of(bytes)) || claimed_.contains(key_of(path)))
      return std::nullopt;
    const Digest present = sha256(DW_TRY(read_named_file(folder() / path, kMaxAssetBytes)));
    return DW_TRY(authoring_.has_asset(present)) ? std::optional(path) : std::nullopt;
  }

  Result<> fetch(const AssetRef& asset, json::object& entry, const json::value& origins) {
    const Digest hash = asset.hash;
    const Bytes& bytes = *DW_TRY(obtain(asset));
    const auto holds_it = [&](const std::string& path) {
      return read_named_file(folder() / path, kMaxAssetBytes) == bytes;
    };
    const auto is_free = [&](const std::string& path) {
      std::error_code absent;
      if (claimed_.contains(key_of(path))) return claimed_.at(key_of(path)) == hash;
      return !fs::exists(fs::symlink_status(folder() / path, absent)) || holds_it(path);
    };
    std::vector<std::string> names;
    for (const json::value& name : origins.at(hash.hex()).as_array()) names.emplace_back(name.as_string());

    const std::optional<std::string> own = DW_TRY(own_file(asset, bytes));
    const std::string path = own ? *own : choose_asset_path(asset, names, bytes, is_free);
    claimed_.emplace(key_of(path), hash);
    if (!holds_it(path)) to_write_[path] = DW_TRY(obtain(asset));
    name_by_file(entry, asset.kind, path, bytes);
    return {};
  }

  Path folder() const { return options_.file.parent_path(); }

  const AuthoringClient& authoring_;
  const SyncOptions& options_;
  const WorldFile& existing_;
  /// Those that name a file.
  std::map<AssetName, json::object> old_entries_;
  std::map<std::string, Digest> claimed_;
  std::map<Digest, SharedBytes> fetched_;
  std::map<std::string, SharedBytes> to_write_;
};

Result<Existing> read_existing(const Path& file) {
  Existing existing{.bytes = DW_TRY(read_if_there(file, kMaxDocumentBytes))};
  if (existing.bytes.empty()) return existing;
  existing.text = DW_TRY(decode_world_text(existing.bytes, file.native()));
  existing.world = DW_TRY(read_world_file(file, existing.text));
  return existing;
}

Result<> write_typing(const Path& folder, json::array& written) {
  for (const auto& [name, text] : typing_files()) {
    const Bytes present = DW_TRY(read_if_there(folder / name, kMaxDocumentBytes));
    if (as_text(present) == text || (!present.empty() && name != typing_files().front().first)) continue;
    DW_TRY(replace_file(folder / name, as_bytes(text)));
    written.emplace_back(name);
  }
  return {};
}

void print_outcome(const SyncOptions& options, const json::value& answer, bool has_changed,
                   const json::array& written) {
  if (options.json) {
    return print_line(canonical_json(json::object{{"revision", answer.at("revision")},
                                                  {"hash", answer.at("hash")},
                                                  {"changed", has_changed},
                                                  {"pulled", answer.at("fromDraft")},
                                                  {"kept", answer.at("fromFile")},
                                                  {"written", written}}));
  }
  print_line(options.file.native(), has_changed ? " now has" : " already has", " revision ",
             text_at(answer, "/revision"), '.');
  print_changes("From the draft:", answer.at("fromDraft"));
  print_changes("Kept in the file, though the draft lacks it (`darkwind apply` puts it there):", answer.at("fromFile"));
  for (const json::value& path : written) print_line("Wrote ", quote(path.get_string()));
}

}  // namespace

Result<> run_pull(const SyncOptions& options) {
  const AuthoringClient authoring = DW_TRY(AuthoringClient::open(options.remote));
  const Existing existing = DW_TRY(read_existing(options.file));
  const bool is_new = existing.bytes.empty();
  const json::object keys = DW_TRY(introduce_file(options));
  // So that the server can merge their lines, and has whatever the pull replaces.
  for (const AssetRef& asset : existing.world.document.assets) {
    if (asset.kind != AssetKind::Script || !existing.world.assets.contains(asset.hash)) continue;
    std::ignore = DW_TRY(authoring.upload(asset, *existing.world.assets.at(asset.hash), asset.path));
  }
  json::value answer = DW_TRY(
      authoring.call("POST", "pulls", is_new ? canonical_json(keys) : with_document(keys, existing.world.document)));
  DW_TRY(refuse_clashes(answer, options.file, "Nothing was changed."));

  json::value& world = answer.at("document");
  const Document merged = DW_TRY(read_document(canonical_json(world)));
  AssetPlacer assets(authoring, options, existing);
  DW_TRY(assets.place(merged.assets, world, answer.at("files")));
  // The draft is valid, and a file that stays as it is, is its keeper's affair. Only a mixture is new.
  if (merged.hash.hex() != text_at(answer, "/hash") && merged.hash != existing.world.document.hash) {
    ContentCache cache;
    const auto cook = [&](const AssetRef& asset) { return assets.cook(asset); };
    std::ignore = DW_TRY(within(concat("nothing was changed, because ", options.file.native(), " would not be valid"),
                                compile_playable_world(merged, cook, cache)));
  }
  const std::string text = is_new ? format_spread(world, "", {}) + '\n'
                                  : DW_TRY(within(options.file.native(), rewrite_json(existing.text, world)));
  if (DW_TRY(read_if_there(options.file, kMaxDocumentBytes)) != existing.bytes) {
    return fail(ErrorCode::Conflict, options.file.native(),
                " was saved during the pull, so nothing was changed; pull again");
  }

  // The world comes after what it names, and its mark last, so that none ever claims what is not there yet.
  json::array written;
  for (const auto& [path, bytes] : assets.to_write()) {
    DW_TRY(replace_file(options.file.parent_path() / path, *bytes));
    written.emplace_back(path);
  }
  if (std::ranges::contains(merged.assets, AssetKind::Script, &AssetRef::kind))
    DW_TRY(write_typing(options.file.parent_path(), written));
  if (text != existing.text) DW_TRY(replace_file(options.file, encode_text_like(existing.bytes, text)));
  if (const std::string pull = text_at(answer, "/base"); !pull.empty() && pull != text_at(keys, "/base")) {
    DW_TRY(replace_file(pull_mark_of(options.file), as_bytes(write_pull_mark(pull))));
    written.emplace_back(pull_mark_of(options.file).filename().native());
  }
  print_outcome(options, answer, text != existing.text || !assets.to_write().empty(), written);
  return {};
}

}  // namespace dw
