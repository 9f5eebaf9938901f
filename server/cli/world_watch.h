#pragma once

#include <array>
#include <map>

#include "base/file_system.h"

namespace dw {

/// Notices a save of a world file, of an asset that it names, or of a file that an asset names.
///
/// It looks at the names again and again instead of asking the system for events. That costs little for so few files,
/// and works alike for editors that save by renaming, for files that do not exist yet, and on network drives.
class WorldWatch {
 public:
  /// Make it before reading the world, so that a save during the reading counts.
  explicit WorldWatch(const Path& world);

  /// Until some file differs, and then until all have stopped changing.
  void wait_for_save() const;

 private:
  /// Which file has the name, its size, and when it last changed. Zeros while there is none.
  using Stamp = std::array<int64_t, 4>;
  using Stamps = std::map<Path, Stamp>;

  static Stamp stamp_of(const Path& file);
  Stamps look_again() const;

  Stamps stamps_;
};

}  // namespace dw
