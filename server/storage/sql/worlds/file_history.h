#pragma once

#include "storage/sql/sql.h"

namespace dw {

/// Whose world file it is.
struct FileKeeper {
  /// The name of a creator's key, which is one person wherever it is used. Empty for the owner's key.
  std::string creator;
  /// Tells apart those who share the owner's key.
  std::string author;
  /// Stands for the folder that the file is in.
  Digest folder;
};

/// A world file that was applied, or that a pull wrote.
struct FileEvent {
  /// Rises with each.
  uint64_t number = 0;
  FileKeeper keeper;
  /// The id of the last pull into that file: for a pull, its own. Empty if there has been none.
  std::string pull;
  bool is_pull = false;
  /// For a pull: the one before it, and what the file was based on until then.
  std::string earlier_pull;
  Digest base;
  /// What the file is based on from now on.
  Digest document;
};

/// The applies that are one person's own run of a file.
struct FileLine {
  /// As FileEvent's.
  std::string_view pull;
  const FileKeeper& keeper;
  bool is_in_one_folder = false;
};

/// What the server has seen of creators' files, from which it tells what the next one is based on.
class FileHistory {
 public:
  FileHistory(Sql& sql, std::string world) : sql_(sql), world_(std::move(world)) {}

  /// Its documents must be durable.
  Result<> add(const FileEvent& event);
  Result<std::optional<FileEvent>> find_pull(std::string_view id);
  Result<std::optional<FileEvent>> latest();
  // These give the newest, newest first.
  Result<std::vector<FileEvent>> within(const FileLine& line, size_t limit);
  Result<std::vector<FileEvent>> outside(const FileLine& line, uint64_t after, size_t limit);
  /// The file that came before all of these: the seed, or the last that a release without this history applied.
  Result<Digest> first_file();

 private:
  Sql& sql_;
  std::string world_;
};

}  // namespace dw
