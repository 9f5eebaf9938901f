#pragma once

#include "storage/sql/sql.h"

namespace dw {

/// Of the answers below. The newest are given first.
inline constexpr size_t kMaxModelFilesFound = 256;

struct ModelOrigin {
  Digest hash;
  /// With its folders.
  std::string file;
};

/// The files that models came in. A draft knows a model only by its id and hash, and either can change.
class ModelFiles {
 public:
  explicit ModelFiles(Sql& sql) : sql_(sql) {}

  /// A name that is not one short line of text is left out.
  Result<> add(const Digest& hash, std::string_view file);
  Result<std::vector<std::string>> files_of(const Digest& hash);
  /// The models that came in a file of this name, in whatever folder, and whether as .glb or .gltf.
  Result<std::vector<ModelOrigin>> namesakes_of(std::string_view file);

 private:
  Sql& sql_;
};

/// Where a file that came by itself belongs in a world's folder.
std::string in_models_folder(std::string_view file);

/// "kit/stairs.gltf.glb" is "stairs".
std::string_view stem_of_model(std::string_view file);

}  // namespace dw
