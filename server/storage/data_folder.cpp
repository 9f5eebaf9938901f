#include "storage/data_folder.h"

#include <fcntl.h>
#include <sys/file.h>

#include "storage/durable_file.h"
#include "storage/file_archive.h"
#include "storage/file_assets.h"
#include "storage/file_derived.h"
#include "storage/sqlite.h"

namespace dw {
namespace {

constexpr std::string_view kLedgerFile = "ledger.sqlite";
constexpr std::string_view kAssetFolder = "assets";
constexpr std::string_view kKeyFile = "editor-key";
constexpr size_t kMaxKeyFileBytes = 1024;

/// The system lets go of it when the process ends, however it ends.
Result<Descriptor> lock_folder(const Path& folder) {
  Descriptor lock = DW_TRY(Descriptor::open(folder / "lock", O_RDWR | O_CREAT));
  if (::flock(lock.number(), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) {
    return fail(ErrorCode::Unavailable, "cannot lock ", folder.native(), ": ", std::generic_category().message(errno));
  }
  return fail(ErrorCode::Conflict, "another server is using the data folder ", folder.native(),
              "; stop it, or choose another folder with --data-dir");
}

}  // namespace

Result<std::unique_ptr<DataFolder>> DataFolder::open(const Path& folder, StorageLimits limits) {
  std::error_code error;
  const bool created = std::filesystem::create_directories(folder, error);
  if (created) std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  if (error)
    return fail(ErrorCode::Unavailable, "cannot create the data folder ", folder.native(), ": ", error.message());
  if (created) DW_TRY(local_file_system().sync(folder / ".."));

  Descriptor lock = DW_TRY(lock_folder(folder));
  // The ledger's version stands for the whole folder, so it is read before anything is tidied.
  std::unique_ptr<Sqlite> ledger = DW_TRY(Sqlite::open(folder / kLedgerFile, sqlite_migrations()));
  std::unique_ptr<DataFolder> data(new DataFolder(std::move(ledger), local_file_system(), folder, std::move(lock)));
  DW_TRY(data->open_files(limits));
  DW_TRY(data->gather_saved_documents());
  return data;
}

Result<std::unique_ptr<DataFolder>> DataFolder::look_at(const Path& folder) {
  if (!exists(folder)) return fail(ErrorCode::NotFound, folder.native(), " is not a data folder");
  // The ledger comes first, so that the files which it names are there to be listed.
  std::unique_ptr<Sqlite> ledger = DW_TRY(Sqlite::open_copy(folder / kLedgerFile, sqlite_migrations()));
  std::unique_ptr<DataFolder> data(new DataFolder(std::move(ledger), untouched_file_system(), folder, Descriptor(-1)));
  DW_TRY(data->open_files({}));
  return data;
}

Result<> DataFolder::open_files(StorageLimits limits) {
  Blobs blobs;
  blobs.assets = DW_TRY(open_file_assets(files_, folder_ / kAssetFolder));
  blobs.published = DW_TRY(open_archive("published", limits.published));
  blobs.development = DW_TRY(open_archive("development", limits.development));
  blobs.saved = DW_TRY(open_archive("draft", limits.saved));
  blobs.cooked = DW_TRY(open_file_derived(files_, folder_ / "cooked"));
  set_blobs(std::move(blobs));
  return {};
}

Result<std::unique_ptr<Archive>> DataFolder::open_archive(std::string_view parent, ArchiveLimits limits) {
  DW_TRY(files_.make_folder(folder_ / parent));
  DW_TRY(files_.sync(folder_));
  return open_file_archive(files_, folder_ / parent / "revisions", limits);
}

Result<Bytes> DataFolder::read_model(const Path& folder, const Digest& hash) {
  return read_file_asset(local_file_system(), folder / kAssetFolder, hash);
}

bool DataFolder::exists(const Path& folder) {
  std::error_code ignored;
  return std::filesystem::exists(folder / kLedgerFile, ignored);
}

Result<std::optional<std::string>> DataFolder::find_editor_key() {
  const Path file = folder_ / kKeyFile;
  if (std::error_code error; !std::filesystem::exists(file, error) && !error) return std::nullopt;
  const Bytes stored = DW_TRY(read_named_file(file, kMaxKeyFileBytes));
  const std::string_view key = as_text(stored).substr(0, as_text(stored).find_first_of("\r\n"));
  if (key.empty()) return fail(ErrorCode::Corrupt, file.native(), " is empty; delete it to get a new key");
  return std::string(key);
}

Result<> DataFolder::keep_editor_key(std::string_view key) {
  if (DW_TRY(find_editor_key())) return {};
  return write_durably(files_, folder_ / kKeyFile, as_bytes(concat(key, '\n')));
}

}  // namespace dw
