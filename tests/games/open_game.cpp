#include "games/open_game.h"

#include <filesystem>

#include "base/file_system.h"
#include "core/limits.h"
#include "hosting/props/jolt_solver.h"
#include "import/import.h"
#include "support/results.h"

namespace dw {

SimulatedSite open_game(std::string_view name) {
  const Path folder = std::filesystem::canonical("/proc/self/exe").parent_path() / "../../games" / name;
  WorldShelf shelf;
  for (const auto& file : std::filesystem::directory_iterator(folder / "models")) {
    shelf.add_model("models/" + file.path().filename().string(), must(import_model(must(pack_model(file)))));
  }
  const Bytes world = must(read_named_file(folder / "world.json", kMaxDocumentBytes));
  return SimulatedSite(as_text(world), {.live_revisions = true, .prop_solver = make_jolt_solver()}, std::move(shelf));
}

}  // namespace dw
