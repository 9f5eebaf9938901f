#include "cli/world_watch.h"

#include <thread>

#include <sys/stat.h>

#include "authoring/world_file.h"
#include "core/limits.h"
#include "import/gltf/container.h"
#include "import/gltf/uri.h"

namespace dw {
namespace {

/// Also how long the files must stand still. A writer that pauses for longer causes one passing error.
constexpr std::chrono::milliseconds kLookInterval{50};

/// The files that a glTF file's buffers and images are in.
std::vector<std::string> list_uris(const json::value& root) {
  std::vector<std::string> uris;
  for (const char* list : {"/buffers", "/images"}) {
    const auto entries = root.try_at_pointer(list);
    if (!entries || !entries->is_array()) continue;
    for (const json::value& entry : entries->get_array()) {
      const auto uri = entry.try_at_pointer("/uri");
      if (uri && uri->is_string() && !gltf::is_data_uri(uri->get_string())) uris.emplace_back(uri->get_string());
    }
  }
  return uris;
}

}  // namespace

// What cannot be read names no further files. The apply says what is wrong with it.
WorldWatch::WorldWatch(const Path& world) : stamps_{{world, stamp_of(world)}} {
  std::ignore = read_document(read_world_text(world).value_or(""), [&](const ModelFile& model) -> Result<Digest> {
    add_model(world.parent_path() / model.path);
    return Digest{};
  });
}

void WorldWatch::add_model(const Path& model) {
  if (!stamps_.emplace(model, stamp_of(model)).second) return;
  const Bytes bytes = read_named_file(model, kMaxModelBytes).value_or(Bytes());
  const Result<gltf::Container> container = gltf::open_container(bytes);
  if (!container) return;
  for (const std::string& uri : list_uris(container->root)) {
    // Either spelling, as the importer takes them.
    for (std::string name : {percent_decode(uri), uri}) {
      std::ranges::replace(name, '\\', '/');
      const Path file = model.parent_path() / name;
      stamps_.emplace(file, stamp_of(file));
    }
  }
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
