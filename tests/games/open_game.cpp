#include "games/open_game.h"

#include <filesystem>

#include "base/file_system.h"
#include "core/limits.h"
#include "hosting/props/jolt_solver.h"
#include "support/game_shelf.h"
#include "support/results.h"

namespace dw {

SimulatedSite open_game(std::string_view name) {
  const Path folder = std::filesystem::canonical("/proc/self/exe").parent_path() / "../../games" / name;
  const Bytes world = must(read_named_file(folder / "world.json", kMaxDocumentBytes));
  return SimulatedSite(as_text(world), {.live_revisions = true, .prop_solver = make_jolt_solver()},
                       shelf_of_game(folder));
}

}  // namespace dw
