#pragma once

#include <variant>

#include "content/compile.h"
#include "content/program.h"
#include "editor/kept_cells.h"
#include "presentation/scene/planning/scene_plan.h"

namespace dw::editor {

/// Judges one draft after another as the server would, and keeps the cooked assets of the latest.
class Validator {
 public:
  /// Takes the next draft, which lacks the objects of `kept_cells`, and gives the assets that must be supplied before
  /// it is judged.
  std::vector<AssetRef> read(std::string_view text, KeptCells kept_cells = {});
  /// An asset's cooked form, or why there is none. A failure lasts for one draft.
  void supply(AssetKind kind, const Digest& source, const Result<ByteView>& cooked, uint64_t source_bytes = 0);
  /// A script may be supplied only once the sandbox is available.
  Result<CompiledWorld> judge(CellPlans& plans);
  ContentCache& cache() { return cache_; }
  /// What the judged draft's scripts declare, even if it has a fault. If that is in a script, what they did before.
  std::span<const Script> scripts() const { return program_ ? program_->scripts : std::span<const Script>(); }

 private:
  /// One file may be listed as two kinds.
  using Supplied = std::map<std::pair<AssetKind, Digest>, Result<CookedAsset>>;

  Result<CookedAsset> find(const AssetRef& asset) const;
  Result<std::shared_ptr<const Program>> link();

  Result<Document> draft_ = fail(ErrorCode::Invalid, "there is no draft");
  KeptCells kept_;
  Supplied assets_;
  ContentCache cache_;
  std::shared_ptr<const Program> program_;
};

}  // namespace dw::editor
