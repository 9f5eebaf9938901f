#include "base/durable_file.h"

#include <algorithm>

#include "base/secrets.h"

namespace dw {
namespace {

constexpr std::string_view kTemporaryPrefix = "writing-";
constexpr std::string_view kTemporarySuffix = ".tmp";

bool is_temporary(std::string_view name) {
  return name.starts_with(kTemporaryPrefix) && hash_in_name(name.substr(kTemporaryPrefix.size()), kTemporarySuffix);
}

Result<> write_and_rename(FileSystem& files, const Path& temporary, const Path& file, ByteView bytes) {
  DW_TRY(files.write_new(temporary, bytes));
  DW_TRY(files.sync(temporary));
  const Bytes written = DW_TRY(files.read(temporary, bytes.size()));
  if (!std::ranges::equal(written, bytes)) {
    return fail(ErrorCode::Unavailable, "cannot write ", file.native(), ": the disk gave back other bytes");
  }
  return files.rename(temporary, file);
}

}  // namespace

Result<> write_durably(FileSystem& files, const Path& file, ByteView bytes) {
  const Path temporary = file.parent_path() / concat(kTemporaryPrefix, random_hex(sizeof(Digest)), kTemporarySuffix);
  if (Result<> written = write_and_rename(files, temporary, file, bytes); !written) {
    // If this fails too, the next start removes it.
    std::ignore = files.remove(temporary);
    return written;
  }
  return files.sync(file.parent_path());
}

Result<std::vector<FolderEntry>> open_hashed_folder(FileSystem& files, const Path& folder) {
  DW_TRY(files.make_folder(folder));
  DW_TRY(files.sync(folder.parent_path()));
  std::vector<FolderEntry> entries = DW_TRY(files.list(folder));
  for (const FolderEntry& entry : entries) {
    if (entry.regular) continue;
    return fail(ErrorCode::Corrupt, (folder / entry.name).native(), " is a link or some other thing that is not a ",
                "regular file; move it out of that folder");
  }
  for (const FolderEntry& entry : entries) {
    if (is_temporary(entry.name)) DW_TRY(files.remove(folder / entry.name));
  }
  std::erase_if(entries, [](const FolderEntry& entry) { return is_temporary(entry.name); });
  return entries;
}

std::optional<Digest> hash_in_name(std::string_view name, std::string_view suffix) {
  if (!name.ends_with(suffix)) return std::nullopt;
  return Digest::from_hex(name.substr(0, name.size() - suffix.size()));
}

Result<> verify_hash(const Path& file, ByteView bytes, const Digest& hash) {
  if (sha256(bytes) == hash) return {};
  return fail(ErrorCode::Corrupt, file.native(), " is damaged: its content does not have the SHA-256 in its name");
}

}  // namespace dw
