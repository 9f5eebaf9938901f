#include "storage/files/data_folder.h"

#include <fcntl.h>
#include <sys/file.h>

#include "base/file_system.h"
#include "storage/files/file_archive.h"
#include "storage/files/file_assets.h"
#include "storage/files/sqlite.h"

namespace dw {
namespace {

constexpr std::string_view kLedgerFile = "ledger.sqlite";
constexpr std::string_view kAssetFolder = "assets";
constexpr std::string_view kPublishedFolder = "published/revisions";
constexpr std::string_view kDevelopmentFolder = "development/revisions";
constexpr std::string_view kSavedFolder = "draft/revisions";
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

/// The ledger is made before any of these files, so they cannot be there without it unless it has been lost.
Result<> check_ledger_is_there(const Path& folder) {
  const auto has_content = [&](std::string_view name) {
    std::error_code absent;
    return !std::filesystem::is_empty(folder / name, absent) && !absent;
  };
  if (std::ranges::none_of(std::array{kAssetFolder, kPublishedFolder, kDevelopmentFolder, kSavedFolder}, has_content)) {
    return {};
  }
  const Path ledger = folder / kLedgerFile;
  const Result<uint64_t> version = Sqlite::version_of(ledger);
  if (version && *version > 0) return {};
  if (!version && version.error().code != ErrorCode::Corrupt) return std::unexpected(version.error());
  const std::string cause = !version                     ? concat("damaged (", version.error().message, ')')
                            : DataFolder::exists(folder) ? "empty or cut short"
                                                         : "missing";
  return fail(ErrorCode::Corrupt, ledger.native(), " is ", cause, ", although the folder holds the rest of a site. ",
              "Nothing was changed. Put the ledger back with its -wal file, or move the folder aside and run ",
              "`darkwind restore` on a backup");
}

}  // namespace

Result<std::unique_ptr<DataFolder>> DataFolder::open(const Path& folder, StorageLimits limits) {
  std::error_code error;
  const bool created = std::filesystem::create_directories(folder, error);
  if (created) std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  if (error)
    return fail(ErrorCode::Unavailable, "cannot create the data folder ", folder.native(), ": ", error.message());
  if (created) DW_TRY(local_file_system().sync(folder / ".."));

  DW_TRY(check_ledger_is_there(folder));
  Descriptor lock = DW_TRY(lock_folder(folder));
  // The ledger's version stands for the whole folder, so it is read before anything is tidied.
  std::unique_ptr<Sqlite> ledger = DW_TRY(Sqlite::open(folder / kLedgerFile, sqlite_migrations()));
  std::unique_ptr<DataFolder> data(new DataFolder(std::move(ledger), local_file_system(), folder, std::move(lock)));
  for (const std::string_view archive : {kPublishedFolder, kDevelopmentFolder, kSavedFolder}) {
    DW_TRY(local_file_system().make_folder((folder / archive).parent_path()));
  }
  DW_TRY(local_file_system().sync(folder));
  DW_TRY(data->open_files(DW_TRY(open_prunable_archive(folder / kDevelopmentFolder, limits.development)), limits));
  DW_TRY(data->gather_saved_documents());
  return data;
}

Result<std::unique_ptr<DataFolder>> DataFolder::look_at(const Path& folder) {
  DW_TRY(check_ledger_is_there(folder));
  if (!exists(folder)) return fail(ErrorCode::NotFound, folder.native(), " is not a data folder");
  // An archive that is missing cannot be pruned either.
  Descriptor lock = lock_archive(folder / kDevelopmentFolder, FolderUse::Shared).value_or(Descriptor(-1));
  // The ledger comes first, so that the files which it names are there to be listed.
  std::unique_ptr<Sqlite> ledger = DW_TRY(Sqlite::open_copy(folder / kLedgerFile, sqlite_migrations()));
  std::unique_ptr<DataFolder> data(new DataFolder(std::move(ledger), untouched_file_system(), folder, std::move(lock)));
  DW_TRY(data->open_files(DW_TRY(open_file_archive(untouched_file_system(), folder / kDevelopmentFolder)), {}));
  return data;
}

Result<std::unique_ptr<DataFolder>> DataFolder::open_for_pruning(const Path& folder) {
  DW_TRY(check_ledger_is_there(folder));
  if (DW_TRY(Sqlite::version_of(folder / kLedgerFile)) < sqlite_migrations().size()) {
    return fail(ErrorCode::Conflict, "an older server is using ", folder.native(), "; stop it, and then prune");
  }
  Descriptor lock = DW_TRY(lock_archive(folder / kDevelopmentFolder, FolderUse::Alone));
  std::unique_ptr<Sqlite> ledger = DW_TRY(Sqlite::open(folder / kLedgerFile, sqlite_migrations()));
  std::unique_ptr<DataFolder> data(new DataFolder(std::move(ledger), untouched_file_system(), folder, std::move(lock)));
  DW_TRY(data->open_files(DW_TRY(open_file_archive(local_file_system(), folder / kDevelopmentFolder)), {}));
  return data;
}

Result<> DataFolder::open_files(std::unique_ptr<Archive> development, StorageLimits limits) {
  Blobs blobs{.development = std::move(development)};
  blobs.assets = DW_TRY(open_file_assets(files_, folder_ / kAssetFolder));
  blobs.published = DW_TRY(open_file_archive(files_, folder_ / kPublishedFolder, limits.published));
  blobs.saved = DW_TRY(open_file_archive(files_, folder_ / kSavedFolder, limits.saved));
  blobs.cooked = DW_TRY(open_file_derived(files_, folder_ / "cooked"));
  set_blobs(std::move(blobs));
  return {};
}

Result<Bytes> DataFolder::read_asset(const Path& folder, const Digest& hash) {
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
