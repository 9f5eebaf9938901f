#pragma once

#include <variant>

#include "content/compile.h"

namespace dw::editor {

/// Judges one draft after another as the server would, and keeps the cooked assets of the latest.
class Validator {
 public:
  /// Takes the next draft, and gives the assets that must be supplied before it is judged.
  std::vector<AssetRef> read(std::string_view text);
  /// An asset's cooked form, or why there is none. A failure lasts for one draft.
  void supply(const Digest& source, const Result<ByteView>& cooked);
  Result<CompiledWorld> judge();

 private:
  Result<Document> draft_ = fail(ErrorCode::Invalid, "there is no draft");
  std::map<Digest, Result<CookedAsset>> assets_;
  ContentCache cache_;
};

}  // namespace dw::editor
