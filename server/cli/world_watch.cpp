#include "cli/world_watch.h"

#include <thread>

#include <sys/stat.h>

#include "authoring/world_file.h"
#include "core/limits.h"
#include "import/asset_format.h"
#include "import/script_format.h"

namespace dw {
namespace {

/// Also how long the files must stand still. A writer that pauses for longer causes one passing error.
constexpr std::chrono::milliseconds kLookInterval{50};

}  // namespace

// What cannot be read names no further files. The apply says what is wrong with it.
WorldWatch::WorldWatch(const Path& world) : stamps_{{world, stamp_of(world)}} {
  const auto watch = [&](const AssetFile& asset) -> Result<Digest> {
    const Path file = world.parent_path() / asset.path;
    if (!stamps_.emplace(file, stamp_of(file)).second) return Digest{};
    std::set<Path> sought;
    std::ignore = read_asset_of(world, asset, &sought);
    for (const Path& named : sought) stamps_.emplace(named, stamp_of(named));
    return Digest{};
  };
  // What is imported but not there yet is watched too.
  const auto exists = [&](const std::string& path) {
    stamps_.emplace(world.parent_path() / path, stamp_of(world.parent_path() / path));
    return is_file_in(world.parent_path())(path);
  };
  const auto imports_of = [&](const std::string& script) {
    return find_imports(script, as_text(pack_file(AssetKind::Script, world.parent_path() / script).value_or(Bytes())),
                        exists);
  };
  std::ignore = read_document(read_world_text(world).value_or(""), watch, imports_of);
}

WorldWatch::Stamp WorldWatch::stamp_of(const Path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) return {};
  return {static_cast<int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

WorldWatch::Stamps WorldWatch::look_again() const {
  std::this_thread::sleep_for(kLookInterval);
  Stamps now = stamps_;
  for (auto& [file, stamp] : now) stamp = stamp_of(file);
  return now;
}

void WorldWatch::wait_for_save() const {
  Stamps before = stamps_;
  for (Stamps now = look_again(); now == stamps_ || now != before; now = look_again()) before = std::move(now);
}

}  // namespace dw
