#include "cli/commands/new_game.h"

#include <fstream>

#include "cli/console.h"
#include "cli/process.h"
#include "core/limits.h"
#include "reflect/json.h"

namespace dw {
namespace {

namespace fs = std::filesystem;

Result<> write_file(const Path& file, std::string_view bytes) {
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  std::ofstream stream(file, std::ios::binary);
  if (stream << bytes << std::flush) return {};
  return fail(ErrorCode::Unavailable, "cannot write ", file.native(), ": ",
              error ? error.message() : std::generic_category().message(errno));
}

/// On the text, so that the file keeps its order and layout.
void replace_value(std::string& world, const json::value& before, const json::value& after) {
  const std::string old_text = canonical_json(before);
  world.replace(world.find(old_text), old_text.size(), canonical_json(after));
}

}  // namespace

Result<> run_new_game(const NewGameOptions& options) {
  std::error_code error;
  const Path folder = fs::weakly_canonical(fs::absolute(options.folder, error) / "", error).parent_path();
  if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    return fail(ErrorCode::Conflict, options.folder.native(), " exists and is not an empty folder");
  }
  std::string world(as_text(DW_TRY(read_named_file(bundled_path("starter/world.json"), kMaxDocumentBytes))));
  const json::value original = DW_TRY(parse_json(world));

  std::map<Path, Bytes> models;
  for (const json::value& model : original.at("models").get_array()) {
    const Path file(std::string(model.at("file").get_string()));
    models[file] = DW_TRY(read_named_file(bundled_path("starter") / file, kMaxAssetBytes));
  }
  const std::string name = folder.filename();
  const std::string title = options.title.empty() ? name : options.title;
  for (const auto& [key, text] : {std::pair{"title", title}, {"id", name}}) {
    if (!is_printable(text) || text.size() > kMaxIdBytes) {
      return fail(ErrorCode::Invalid, quote(text), " cannot be a world's ", key, ": expected one line of at most ",
                  kMaxIdBytes, " bytes");
    }
    replace_value(world, original.at(key), json::string(text));
  }

  for (const auto& [file, bytes] : models) DW_TRY(write_file(folder / file, as_text(bytes)));
  DW_TRY(write_file(folder / ".gitignore", ".data/\n"));
  DW_TRY(write_file(folder / "world.json", world));
  print_line("Made ", (options.folder / "world.json").native(), ". To build on it in the atelier:\n\n  cd ",
             shell_word(options.folder.native()), "\n  ", shell_word(program_path().native()),
             " serve --world world.json --editor --start-development");
  return {};
}

}  // namespace dw
