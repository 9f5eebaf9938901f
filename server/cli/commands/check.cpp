#include "cli/commands/check.h"

#include "authoring/cooking.h"
#include "authoring/idle_settings.h"
#include "authoring/world_file.h"
#include "cli/console.h"
#include "reflect/json.h"
#include "storage/files/data_folder.h"

namespace dw {
namespace {

void print_summary(const CompiledWorld& world, bool as_json) {
  const Content& content = *world.content;
  size_t objects = 0;
  for (const PlaceEntry& entry : content.places) objects += entry.place->objects.size();
  if (as_json) {
    return print_line(canonical_json(json::object{{"id", content.id},
                                                  {"title", content.title},
                                                  {"hash", world.document.hash.hex()},
                                                  {"places", content.places.size()},
                                                  {"objects", objects},
                                                  {"models", world.models.size()}}));
  }
  print_line(quote(content.title), " is valid.\nPlaces:  ", content.places.size(), "\nObjects: ", objects,
             "\nModels:  ", world.models.size(), "\nHash:    ", world.document.hash.hex());
}

}  // namespace

void warn_of_idle_settings(const Path& file, const Document& document) {
  for (const std::string& warning : find_idle_settings(document)) {
    complain(concat("warning: ", file.native(), ": ", warning));
  }
}

Result<> run_check(const CheckOptions& options) {
  const WorldFile file = DW_TRY(read_world_file(options.file));
  const auto cook = [&](const Digest& source) -> Result<CookedModel> {
    if (const auto packed = file.models.find(source); packed != file.models.end()) return cook_model(*packed->second);
    if (!options.data_dir.empty()) return cook_model(DW_TRY(DataFolder::read_model(options.data_dir, source)));
    return fail(ErrorCode::NotFound, "this model is named by sha256 alone; give --data-dir, the folder of a server ",
                "that holds it");
  };
  ContentCache cache;
  print_summary(DW_TRY(within(options.file.native(), compile_playable_world(file.document, cook, cache))),
                options.json);
  warn_of_idle_settings(options.file, file.document);
  return {};
}

}  // namespace dw
