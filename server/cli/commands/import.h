#pragma once

#include <array>
#include <optional>

#include "base/file_system.h"
#include "cli/remote/authoring_client.h"

namespace dw {

struct ImportOptions {
  std::vector<Path> files;
  RemoteWorld remote;
  /// For a single file; empty for one made from its name.
  std::string id;
  /// The name of the kind that single files are taken for; empty for what their extensions say.
  std::string kind;
  /// Where to add an object that shows each model; empty for nowhere.
  std::string place;
  std::array<double, 3> position{};
  /// Empty for the world format's default.
  std::string collision;
  bool json = false;
};

/// Uploads assets, and saves the draft with all of them in it or not at all. No room changes.
Result<> run_import(const ImportOptions& options);

}  // namespace dw
