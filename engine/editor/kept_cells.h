#pragma once

#include "content/compile.h"

namespace dw::editor {

/// The cells of a valid draft that an edit leaves alone. The next draft need not list their objects, so an edit costs
/// what it changes, however large its place is.
class KeptCells {
 public:
  KeptCells() = default;
  /// `touched` has the ids of all objects that the edit adds, changes or removes, and of their parents. It must change
  /// or remove no asset, prefab or place.
  KeptCells(const Content& valid, std::span<const std::string> touched);

  /// For each place that keeps any: which of the objects that it had must still be listed.
  const std::map<std::string, std::vector<std::string>>& listed() const { return listed_; }

  /// Puts them back. It fails if the two together are no valid world, but cannot say where the fault is.
  Result<> rejoin(CompiledWorld& world) const;

 private:
  std::map<std::string, std::vector<std::shared_ptr<const Cell>>> cells_;
  std::map<std::string, std::vector<std::string>> listed_;
};

}  // namespace dw::editor
