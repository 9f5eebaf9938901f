#include "worldfile/zipped_world.h"

#include <algorithm>

#include "authoring/world_file.h"
#include "storage/sql/model_files.h"
#include "worldfile/json_format.h"
#include "worldfile/model_paths.h"
#include "worldfile/pull_mark.h"
#include "worldfile/reconcile.h"
#include "worldfile/zip.h"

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
  json::array none;
  ZippedFiles files;
  // In lower case, since that is how Windows and macOS compare names.
  std::map<std::string, Digest> taken;
  size_t total = 0;
  for (json::value& model : world.models.empty() ? none : written.at("models").get_array()) {
    const Digest hash = *Digest::from_hex(model.at("sha256").get_string());
    Bytes bytes = DW_TRY(stores.assets.read(hash));
    const auto is_free = [&](const std::string& path) {
      return taken.try_emplace(to_lower(path), hash).first->second == hash;
    };
    const std::string path =
        choose_model_path(model.at("id").get_string(), DW_TRY(stores.model_files.files_of(hash)), bytes, is_free);
    name_by_file(model.get_object(), path, bytes);
    total += bytes.size();
    if (total > kMaxZippedBytes) {
      return fail(ErrorCode::Limit, "the models come to more than ", kMaxZippedBytes >> 20,
                  " MiB; use `darkwind pull`");
    }
    files[path] = std::move(bytes);
  }
  files[std::string(kWorldName)] = to_bytes(as_bytes(format_spread(written, "", {}) + '\n'));
  if (DW_TRY(stores.saved.contains(base))) {
    const std::string pull = DW_TRY(record_pull(stores, keeper, base, nullptr));
    files[concat(kWorldName, kPullMarkSuffix)] = to_bytes(as_bytes(write_pull_mark(pull)));
  }
  return write_zip(files);
}

Result<SentFile> unzip_world(const Stores& stores, Models& models, ByteView zip) {
  const ZippedFiles files = DW_TRY(read_zip(zip, {kMaxZippedFiles, kMaxZippedBytes}));
  const std::string name = DW_TRY(find_world_file(files));
  const std::string text = DW_TRY(decode_world_text(files.at(name), quote(name)));
  const auto index_of = [&](const ModelFile& model) -> Result<size_t> {
    const auto found = files.find((Path(name).parent_path() / model.path).lexically_normal());
    if (found == files.end()) return fail(ErrorCode::NotFound, quote(model.path), " is not in the ZIP file");
    return std::distance(files.begin(), found);
  };
  std::vector<NamedFile> named;
  for (const auto& [path, bytes] : files) named.push_back({path, bytes});

  // The first reading learns which models are wanted, so that one importer serves them all.
  std::vector<size_t> loose;
  std::ignore = DW_TRY(within(quote(name), read_document(text, [&](const ModelFile& model) -> Result<Digest> {
                                const size_t index = DW_TRY(index_of(model));
                                if (!model.is_verbatim && !std::ranges::contains(loose, index)) loose.push_back(index);
                                return sha256(named[index].bytes);
                              })));
  const UploadReport report = loose.empty() ? UploadReport() : DW_TRY(models.add_upload(named, loose));

  SentFile sent;
  sent.document = DW_TRY(within(quote(name), read_document(text, [&](const ModelFile& model) -> Result<Digest> {
                                  const size_t index = DW_TRY(index_of(model));
                                  const Digest hash =
                                      model.is_verbatim ? sha256(named[index].bytes) : DW_TRY(report.models.at(index));
                                  if (model.is_verbatim) DW_TRY(models.add(hash, named[index].bytes));
                                  return stores.model_files.add(hash, model.path).transform([&] { return hash; });
                                })));
  if (const auto mark = files.find(concat(name, kPullMarkSuffix)); mark != files.end()) {
    sent.marks = DW_TRY(within(quote(mark->first), read_pull_mark(mark->second)));
  }
  return sent;
}

}  // namespace dw
