#pragma once

#include "base/file_system.h"

namespace dw {

struct NewGameOptions {
  Path folder;
  /// The folder's name, if empty.
  std::string title;
  /// The bundled game that it is a copy of.
  std::string source = "starter";
};

/// Writes a world, with its models, scripts and tests, in a new or empty folder.
Result<> run_new_game(const NewGameOptions& options);

}  // namespace dw
