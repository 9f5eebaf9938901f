#pragma once

#include "base/file_system.h"
#include "core/hash.h"

namespace dw {

/// Gives `file` these bytes, or leaves it as it was: a temporary file is written exclusively, synced, read back and
/// compared, then renamed, and the folder is synced.
Result<> write_durably(FileSystem& files, const Path& file, ByteView bytes);

/// Creates a folder of files that are named by hash, or tidies away the temporary files that a crash left there.
/// Gives the other entries. Anything but a regular file is an error, and then nothing is removed.
Result<std::vector<FolderEntry>> open_hashed_folder(FileSystem& files, const Path& folder);

/// The hash in "<sha256><suffix>".
std::optional<Digest> hash_in_name(std::string_view name, std::string_view suffix);

/// ErrorCode::Corrupt unless `bytes`, which came from `file`, have this hash.
Result<> verify_hash(const Path& file, ByteView bytes, const Digest& hash);

}  // namespace dw
