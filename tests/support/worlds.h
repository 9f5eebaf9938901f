#pragma once

#include <map>

#include "assets/script_asset.h"
#include "content/compile.h"
#include "reflect/codec.h"

namespace dw {

/// A world with one place, "yard": a 100 m floor whose top is at y = 0, and then `objects`, which is JSON for further
/// list entries. `extra` is JSON for further top-level keys.
inline std::string yard(std::string_view objects = "", std::string_view extra = "") {
  return concat(R"({"format": 1, "id": "test", "title": "Test", "release": "1", "entry": "yard", "places": [)",
                R"({"id": "yard", "objects": [)",
                R"({"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [100, 1, 100]},)", objects,
                "]}],", extra, "}");
}

/// The same, with JSON for the entries of the yard's `templates`.
inline std::string yard_with_templates(std::string_view objects, std::string_view templates,
                                       std::string_view extra = "") {
  std::string text = yard(objects, extra);
  return text.insert(text.find(R"("objects")"), concat(R"("templates": [)", templates, "], "));
}

/// JSON for a solid box, as an entry of yard()'s objects.
inline std::string box(std::string_view id, std::string_view position, std::string_view scale) {
  return concat(R"({"id": ")", id, R"(", "shape": "box", "position": )", position, R"(, "scale": )", scale, "},");
}

/// JSON for a pickup above the spawn that can be carried in a slot, with an attachment named like it.
inline std::string equipment(std::string_view id, std::string_view slot = "hand") {
  return concat(R"({"id": ")", id, R"(", "position": [0, 1, 0], "pickup": {"name": ")", id,
                R"(", "equipment": {"slot": ")", slot, R"(", "attachment": ")", id, R"(", "name": ")", id, R"("}}},)");
}

/// JSON for a low deck of 12 m by 12 m under the spawn, which waits for 2 s and then travels 8 m along X and back.
inline constexpr std::string_view kFerryUnderSpawn = R"({"id": "ferry", "shape": "box", "position": [0, 0.1, 0],
    "scale": [12, 0.2, 12], "platform": {"stops": [[0, 0, 0], [8, 0.5, 0]], "speed": 2, "wait": 2}},)";

/// Compiles worlds from text, with models and scripts that are given by file name.
class WorldShelf {
 public:
  void add_model(const std::string& file, const Model& model) { add_cooked(file, encode_model(model)); }

  /// `definition` is JavaScript for what `script()` is given.
  void add_script(const std::string& file, std::string_view definition) {
    add_cooked(file, encode(CookedScript{concat("exports.default = require('darkwind').script(", definition, ')')}));
  }

  void add_cooked(const std::string& file, Bytes cooked) {
    const SharedBytes bytes = share(std::move(cooked));
    files_[file] = sha256(*bytes);
    assets_[files_[file]] = {bytes, sha256(*bytes), bytes->size()};
  }

  Result<Document> read(std::string_view text) const {
    const auto resolve = [&](const AssetFile& file) -> Result<Digest> {
      const auto found = files_.find(file.path);
      if (found == files_.end()) return fail(ErrorCode::NotFound, "no such file");
      return found->second;
    };
    return read_document(text, resolve);
  }

  Result<CompiledWorld> compile(std::string_view text) {
    const auto cook = [&](const AssetRef& asset) -> Result<CookedAsset> {
      const Digest& source = asset.hash;
      if (!assets_.contains(source)) return fail(ErrorCode::NotFound, "not uploaded");
      return assets_.at(source);
    };
    return compile_world(DW_TRY(read(text)), cook, cache_);
  }

  Result<std::shared_ptr<const Content>> content(std::string_view text) { return DW_TRY(compile(text)).content; }

 private:
  std::map<std::string, Digest> files_;
  std::map<Digest, CookedAsset> assets_;
  ContentCache cache_;
};

}  // namespace dw
