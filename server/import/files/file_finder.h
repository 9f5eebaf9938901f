#pragma once

#include <map>

#include "import/files/file_set.h"

namespace dw {

/// Finds the files that one model names. One that is not where the model says is looked for by the end of its path,
/// however the file system spells that, since files lose their folders and their case on the way.
class FileFinder {
 public:
  enum class Search {
    /// Only above and below the model: a folder beside it may be another model's, with a "scene.bin" of its own.
    Near,
    /// For a format whose paths are of the machine where it was made.
    Anywhere,
  };

  /// `files` must outlast it.
  FileFinder(FileSet& files, const std::filesystem::path& model) : files_(files), folder_(model.parent_path()) {}

  /// `path` is from the model's folder. A message calls it `name`.
  Result<Bytes> read(const std::filesystem::path& path, std::string_view name, Search search);

 private:
  std::vector<std::filesystem::path> best_fits(const std::filesystem::path& wanted, Search search);
  Result<> take(const std::filesystem::path& file, const std::filesystem::path& wanted, Search search);

  FileSet& files_;
  std::filesystem::path folder_;
  /// By a file's path: the one that it was taken for.
  std::map<std::filesystem::path, std::string> standing_for_;
};

}  // namespace dw
