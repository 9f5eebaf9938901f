#include "storage/data_folder.h"

#include <fcntl.h>
#include <sys/file.h>

#include "storage/durable_file.h"
#include "storage/file_assets.h"
#include "storage/file_derived.h"
#include "storage/log.h"
#include "storage/secrets.h"

namespace dw {
namespace {

constexpr std::string_view kLedgerFile = "ledger.sqlite";
constexpr std::string_view kAssetFolder = "assets";
constexpr size_t kEditorKeyBytes = 24;
constexpr size_t kMaxKeyFileBytes = 1024;
/// Bounds the index of them that is held in memory.
constexpr uint64_t kMaxSavedDocuments = 1'000'000;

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

Result<std::unique_ptr<Archive>> open_archive_under(const Path& parent, ArchiveLimits limits) {
  DW_TRY(local_file_system().make_folder(parent));
  DW_TRY(local_file_system().sync(parent.parent_path()));
  return open_file_archive(local_file_system(), parent / "revisions", limits);
}

/// Format 1 kept the document of the latest save only, but those that were applied are in the rooms' archives.
/// This runs at every start, so that one which is interrupted or short of space is made up for.
Result<> gather_saved_documents(const Stores& stores) {
  const auto keep = [&](const DraftStamp& stamp, const Result<std::string>& document) {
    const Result<> kept = document.and_then([&](std::string_view text) { return stores.saved.put(text); });
    if (!kept) log_warning(concat("revision ", stamp.revision, " is left out of the history: ", kept.error().message));
  };
  const std::vector<DraftStamp> stamps = DW_TRY(stores.drafts.history(kMaxSavedDocuments));
  for (const DraftStamp& stamp : stamps) {
    if (stores.saved.contains(stamp.hash)) continue;
    if (stamp == stamps.front()) {
      keep(stamp, DW_TRY(stores.drafts.latest()).document);
    } else if (stores.published.contains(stamp.hash)) {
      keep(stamp, stores.published.read(stamp.hash));
    } else if (stores.development.contains(stamp.hash)) {
      keep(stamp, stores.development.read(stamp.hash));
    }
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<DataFolder>> DataFolder::open(const Path& folder, ArchiveLimits history_limits,
                                                     uint64_t max_saved_bytes) {
  std::error_code error;
  const bool created = std::filesystem::create_directories(folder, error);
  if (created) std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  if (error)
    return fail(ErrorCode::Unavailable, "cannot create the data folder ", folder.native(), ": ", error.message());
  if (created) DW_TRY(local_file_system().sync(folder / ".."));

  std::unique_ptr<DataFolder> data(new DataFolder(folder, DW_TRY(lock_folder(folder))));
  // The ledger's version stands for the whole folder, so it is read before anything is tidied.
  data->database_ = DW_TRY(SqliteStore::open(folder / kLedgerFile));
  data->assets_ = DW_TRY(open_file_assets(local_file_system(), folder / kAssetFolder));
  data->published_ = DW_TRY(open_archive_under(folder / "published", {}));
  data->development_ = DW_TRY(open_archive_under(folder / "development", history_limits));
  data->saved_ = DW_TRY(open_archive_under(folder / "draft", {kMaxSavedDocuments, max_saved_bytes}));
  data->cooked_ = DW_TRY(open_file_derived(local_file_system(), folder / "cooked"));
  DW_TRY(gather_saved_documents(data->stores()));
  return data;
}

Result<Bytes> DataFolder::read_model(const Path& folder, const Digest& hash) {
  return read_file_asset(local_file_system(), folder / kAssetFolder, hash);
}

bool DataFolder::exists(const Path& folder) {
  std::error_code ignored;
  return std::filesystem::exists(folder / kLedgerFile, ignored);
}

Result<std::string> DataFolder::editor_key() const {
  const Path file = folder_ / "editor-key";
  if (std::error_code error; !std::filesystem::exists(file, error) && !error) {
    DW_TRY(write_durably(local_file_system(), file, as_bytes(concat(random_hex(kEditorKeyBytes), '\n'))));
  }
  const Bytes stored = DW_TRY(read_named_file(file, kMaxKeyFileBytes));
  const std::string_view key = as_text(stored).substr(0, as_text(stored).find_first_of("\r\n"));
  if (key.empty()) return fail(ErrorCode::Corrupt, file.native(), " is empty; delete it to get a new key");
  return std::string(key);
}

}  // namespace dw
