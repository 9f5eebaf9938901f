#include "cli/commands/new_game.h"

#include <fstream>

#include "cli/console.h"
#include "cli/process.h"
#include "core/limits.h"
#include "reflect/json.h"
#include "worldfile/asset_paths.h"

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
void replace_value(std::string& world, std::string_view key, const json::value& before, const json::value& after) {
  const std::string old_text = concat('"', key, "\": ", canonical_json(before));
  world.replace(world.find(old_text), old_text.size(), concat('"', key, "\": ", canonical_json(after)));
}

}  // namespace

Result<> run_new_game(const NewGameOptions& options) {
  std::error_code error;
  const Path folder = fs::weakly_canonical(fs::absolute(options.folder, error) / "", error).parent_path();
  if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    return fail(ErrorCode::Conflict, options.folder.native(), " exists and is not an empty folder");
  }
  const Path source = bundled_path(options.source);
  std::string world(as_text(DW_TRY(read_named_file(source / "world.json", kMaxDocumentBytes))));
  const json::value original = DW_TRY(parse_json(world));
  std::map<Path, Bytes> files;
  std::vector<Path> parts{"tests"};
  for (const AssetType& type : asset_types()) parts.emplace_back(type.list);
  for (const Path& part : parts) {
    for (const fs::directory_entry& entry : fs::directory_iterator(source / part, error)) {
      files[part / entry.path().filename()] = DW_TRY(read_named_file(entry.path(), kMaxAssetBytes));
    }
  }

  const std::string name = folder.filename();
  const std::string title = options.title.empty() ? name : options.title;
  for (const auto& [key, text] : {std::pair{"title", title}, {"id", name}}) {
    if (!is_printable(text) || text.size() > kMaxIdBytes) {
      return fail(ErrorCode::Invalid, quote(text), " cannot be a world's ", key, ": expected one line of at most ",
                  kMaxIdBytes, " bytes");
    }
    replace_value(world, key, original.at(key), json::string(text));
  }

  for (const auto& [file, bytes] : files) DW_TRY(write_file(folder / file, as_text(bytes)));
  DW_TRY(write_file(folder / ".gitignore", ".data/\n"));
  for (const auto& [file, text] : typing_files()) DW_TRY(write_file(folder / file, text));
  DW_TRY(write_file(folder / "world.json", world));
  print_line("Made ", (options.folder / "world.json").native(), ". To build on it in the atelier:\n\n  cd ",
             shell_word(options.folder.native()), "\n  ", shell_word(program_path().native()),
             " serve --world world.json --editor --start-development");
  return {};
}

}  // namespace dw
