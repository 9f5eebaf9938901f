#pragma once

#include "base/file_system.h"

namespace dw {

struct NewGameOptions {
  Path folder;
  /// The folder's name, if empty.
  std::string title;
};

/// Writes a small world, with its models, in a new or empty folder.
Result<> run_new_game(const NewGameOptions& options);

}  // namespace dw
