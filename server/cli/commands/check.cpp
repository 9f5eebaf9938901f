#include "cli/commands/check.h"

#include <format>

#include "authoring/assets/cooking.h"
#include "authoring/assets/importer.h"
#include "authoring/idle_settings.h"
#include "authoring/world_file.h"
#include "cli/console.h"
#include "content/reading/world_type.h"
#include "reflect/json.h"
#include "storage/files/data_folder.h"
#include "worldfile/json_format.h"

namespace dw {
namespace {

void print_summary(const CompiledWorld& world, bool as_json) {
  const Content& content = *world.content;
  size_t objects = 0;
  for (const PlaceEntry& entry : content.places) objects += entry.place->object_count();
  json::object summary{{"id", content.id},
                       {"title", content.title},
                       {"hash", world.document.hash.hex()},
                       {"places", content.places.size()},
                       {"objects", objects}};
  std::string assets;
  for (const AssetType& type : asset_types()) {
    const auto count = std::ranges::count(world.assets, type.kind, &AssetRef::kind);
    summary[type.list] = count;
    if (count > 0 || type.kind <= AssetKind::Script)
      assets += std::format("\n{:8} {}", concat(world_key_type(type.list).title, ':'), count);
  }
  if (as_json) return print_line(canonical_json(summary));
  print_line(quote(content.title), " is valid.\nPlaces:  ", content.places.size(), "\nObjects: ", objects, assets,
             "\nHash:    ", world.document.hash.hex());
}

}  // namespace

void warn_of_idle_settings(const Path& file, const Document& document) {
  for (const std::string& warning : find_idle_settings(document)) {
    complain(concat("warning: ", file.native(), ": ", warning));
  }
}

void warn_of_losses(std::string_view file, const json::value& facts) {
  for (const json::value& warning : facts.at("warnings").as_array()) {
    const std::string_view text = warning.as_string();
    complain(concat("warning: ", file, ": ", is_printable(text) ? std::string(text) : quote(text)));
  }
}

Result<CompiledWorld> compile_world_file(const Path& path, const Path& data_dir) {
  const std::string text = DW_TRY(read_world_text(path));
  const WorldFile file = DW_TRY(read_world_file(path, text));
  const auto cook = [&](const AssetRef& asset) -> Result<CookedAsset> {
    if (file.assets.contains(asset.hash)) {
      const ImportedAsset made = DW_TRY(import_in_sandbox(asset.kind, *file.assets.at(asset.hash), Age::New));
      const auto listed = std::ranges::find(file.files, asset.hash, [](const auto& entry) { return entry.second; });
      warn_of_losses(quote(listed->first), DW_TRY(parse_json(made.facts)));
      return made.cooked;
    }
    if (!data_dir.empty()) {
      const Bytes stored = DW_TRY(DataFolder::read_asset(data_dir, asset.hash));
      return DW_TRY(import_in_sandbox(asset.kind, stored, Age::Stored)).cooked;
    }
    return fail(ErrorCode::NotFound, "this ", type_of(asset.kind).name, " is named by sha256 alone; give --data-dir, ",
                "the folder of a server that holds it");
  };
  ContentCache cache;
  Result<CompiledWorld> world = within(path.native(), compile_playable_world(file.document, cook, cache));
  // A script's own fault has its file and line already.
  if (const Fault* fault = world ? nullptr : world.error().fault.get(); fault && fault->path.size() > 2) {
    world.error().message += concat(" (", path.filename().native(), ':', line_at(text, fault->path), ')');
  }
  return world;
}

Result<> run_check(const CheckOptions& options) {
  const CompiledWorld world = DW_TRY(compile_world_file(options.file, options.data_dir));
  print_summary(world, options.json);
  warn_of_idle_settings(options.file, world.document);
  return {};
}

}  // namespace dw
