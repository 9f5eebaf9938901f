#pragma once

#include <variant>

#include "content/compile.h"

namespace dw::editor {

/// An error, taken apart so that it can be shown at its field.
struct Fault {
  /// Keys and indices from the world's root.
  std::vector<std::variant<std::string, uint32_t>> path;
  std::string cause;

  bool operator==(const Fault&) const = default;
};

/// Judges one draft after another as the server would, and keeps the cooked models of the latest.
class Validator {
 public:
  /// Takes the next draft, and gives the models that must be supplied before it is judged.
  std::vector<Digest> read(std::string_view text);
  /// A model's cooked form, or why there is none. A failure lasts for one draft.
  void supply(const Digest& source, const Result<ByteView>& cooked);
  std::expected<CompiledWorld, Fault> judge();

 private:
  Result<CompiledWorld> compile();

  Result<Document> draft_ = fail(ErrorCode::Invalid, "there is no draft");
  std::map<Digest, Result<CookedModel>> models_;
  ContentCache cache_;
};

}  // namespace dw::editor
