#include "storage/files/prunable_archive.h"

#include <mutex>

#include <fcntl.h>
#include <sys/file.h>

#include "storage/files/file_archive.h"

namespace dw {
namespace {

Result<Descriptor> lock_with(const Path& folder, int operation) {
  Descriptor lock = DW_TRY(Descriptor::open(folder, O_RDONLY | O_DIRECTORY));
  while (::flock(lock.number(), operation) != 0) {
    if (errno == EINTR) continue;
    return fail(ErrorCode::Unavailable, "cannot lock ", folder.native(), ": ", std::generic_category().message(errno));
  }
  return lock;
}

class PrunableArchive final : public Archive {
 public:
  PrunableArchive(Path folder, ArchiveLimits limits) : folder_(std::move(folder)), limits_(limits) {}

  /// Lists the folder again if someone else has changed it.
  Result<> catch_up() {
    const std::filesystem::file_time_type changed_at = last_change();
    if (listed_ && changed_at == listed_at_) return {};
    std::shared_ptr<Archive> fresh = DW_TRY(open_file_archive(local_file_system(), folder_, limits_));
    listed_at_ = changed_at;
    const std::scoped_lock lock(listed_mutex_);
    listed_ = std::move(fresh);
    return {};
  }

  Result<> put(std::string_view document) override {
    const Descriptor share = DW_TRY(lock_archive(folder_, FolderUse::Shared));
    const std::scoped_lock changing(changing_mutex_);
    DW_TRY(catch_up());
    const Result<> outcome = listed_->put(document);
    listed_at_ = last_change();
    return outcome;
  }

  Result<std::string> read(const Digest& hash) override { return current()->read(hash); }
  Result<bool> contains(const Digest& hash) override { return current()->contains(hash); }
  Result<std::vector<Digest>> list() override { return current()->list(); }
  Result<ArchiveUsage> usage() override { return current()->usage(); }
  ArchiveUsage capacity() override { return {limits_.max_snapshots, limits_.max_bytes}; }
  Result<uint64_t> bytes_of(const Digest& hash) override { return current()->bytes_of(hash); }
  Result<> remove(const Digest& hash) override { return current()->remove(hash); }

 private:
  std::filesystem::file_time_type last_change() const {
    std::error_code ignored;
    return std::filesystem::last_write_time(folder_, ignored);
  }

  /// Readers wait neither for a put nor for a prune. What was listed before serves them meanwhile.
  std::shared_ptr<Archive> current() {
    if (const std::unique_lock changing(changing_mutex_, std::try_to_lock); changing && last_change() != listed_at_) {
      if (const Result<Descriptor> share = lock_with(folder_, LOCK_SH | LOCK_NB)) std::ignore = catch_up();
    }
    const std::scoped_lock lock(listed_mutex_);
    return listed_;
  }

  Path folder_;
  ArchiveLimits limits_;
  /// `listed_` changes under both mutexes, and is read under either.
  std::mutex changing_mutex_;
  std::mutex listed_mutex_;
  std::shared_ptr<Archive> listed_;
  std::filesystem::file_time_type listed_at_;
};

}  // namespace

Result<Descriptor> lock_archive(const Path& folder, FolderUse use) {
  return lock_with(folder, use == FolderUse::Alone ? LOCK_EX : LOCK_SH);
}

Result<std::unique_ptr<Archive>> open_prunable_archive(const Path& folder, ArchiveLimits limits) {
  // Before its time is read, or it would seem to have been changed.
  DW_TRY(local_file_system().make_folder(folder));
  auto archive = std::make_unique<PrunableArchive>(folder, limits);
  DW_TRY(archive->catch_up());
  return archive;
}

}  // namespace dw
