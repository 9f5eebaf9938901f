#pragma once

#include <map>

#include "content/compile.h"

namespace dw {

/// A world with one place, "yard": a 100 m floor whose top is at y = 0, and then `objects`, which is JSON for further
/// list entries. `extra` is JSON for further top-level keys.
inline std::string yard(std::string_view objects = "", std::string_view extra = "") {
  return concat(R"({"format": 1, "id": "test", "title": "Test", "release": "1", "entry": "yard", "places": [)",
                R"({"id": "yard", "objects": [)",
                R"({"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [100, 1, 100]},)", objects,
                "]}],", extra, "}");
}

/// Compiles worlds from text, with models that are given by file name.
class WorldShelf {
 public:
  void add_model(const std::string& file, const Model& model) {
    const SharedBytes bytes = share(encode_model(model));
    files_[file] = sha256(*bytes);
    models_[files_[file]] = {bytes, sha256(*bytes), bytes->size()};
  }

  Result<CompiledWorld> compile(std::string_view text) {
    const auto resolve = [&](std::string_view file) -> Result<Digest> {
      const auto found = files_.find(std::string(file));
      if (found == files_.end()) return fail(ErrorCode::NotFound, "no such file");
      return found->second;
    };
    const auto cook = [&](const Digest& source) -> Result<CookedModel> {
      if (!models_.contains(source)) return fail(ErrorCode::NotFound, "not uploaded");
      return models_.at(source);
    };
    return compile_world(DW_TRY(read_document(text, resolve)), cook, cache_);
  }

  Result<std::shared_ptr<const Content>> content(std::string_view text) { return DW_TRY(compile(text)).content; }

 private:
  std::map<std::string, Digest> files_;
  std::map<Digest, CookedModel> models_;
  ContentCache cache_;
};

}  // namespace dw
