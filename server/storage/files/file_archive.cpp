#include "storage/files/file_archive.h"

#include <functional>
#include <map>
#include <mutex>

#include <fcntl.h>
#include <sys/file.h>

#include "base/gzip.h"
#include "base/log.h"
#include "core/limits.h"

namespace dw {
namespace {

constexpr std::string_view kPlainSuffix = ".json";
constexpr std::string_view kPackedSuffix = ".json.gz";
/// What does not compress grows a little.
constexpr size_t kMaxPackedBytes = kMaxDocumentBytes + kMaxDocumentBytes / 100;

/// The sizes of a document's files. An interrupted compaction leaves both.
struct Copies {
  std::optional<uint64_t> plain;
  std::optional<uint64_t> packed;

  uint64_t bytes() const { return plain.value_or(0) + packed.value_or(0); }
};

class FileArchive final : public Archive {
 public:
  FileArchive(FileSystem& files, Path folder, ArchiveLimits limits, std::map<Digest, Copies> index)
      : files_(files), folder_(std::move(folder)), limits_(limits), index_(std::move(index)) {}

  Result<> put(std::string_view document) override {
    DW_TRY(check_document_size(document));
    const Digest hash = sha256(document);
    const std::scoped_lock lock(disk_mutex_);
    DW_TRY(compact());
    if (index_.contains(hash)) return keep_packed(hash, as_bytes(document));
    return add(std::array{DW_TRY(PackedDocument::of(document))});
  }

  Result<> put_packed(std::span<const PackedDocument> documents) override {
    const std::scoped_lock lock(disk_mutex_);
    DW_TRY(compact());
    return add(documents);
  }

  Result<PackedDocument> read_packed(const Digest& hash) override {
    Result<Bytes> packed = files_.read(path_of(hash, kPackedSuffix), kMaxPackedBytes);
    if (packed && unpack(hash, *packed)) return PackedDocument{hash, *std::move(packed)};
    // It is in plain text, or this says what is wrong.
    return PackedDocument::of(DW_TRY(read(hash)));
  }

  Result<std::string> read(const Digest& hash) override {
    const std::scoped_lock lock(disk_mutex_);
    if (!index_.contains(hash)) return unknown_document(hash);
    const Copies copies = index_.at(hash);
    Result<Bytes> document = copies.packed ? unpack(hash) : read_plain(hash);
    if (!document && copies.packed && copies.plain) document = read_plain(hash);
    if (document) return std::string(as_text(*document));
    // Whatever else is wrong with a listed file, such as being gone or too large, is damage.
    const bool passing = document.error().code == ErrorCode::Unavailable;
    return fail(passing ? ErrorCode::Unavailable : ErrorCode::Corrupt, document.error().message);
  }

  Result<bool> contains(const Digest& hash) override {
    const std::scoped_lock lock(index_mutex_);
    return index_.contains(hash);
  }

  Result<std::vector<Digest>> list() override {
    const std::scoped_lock lock(index_mutex_);
    std::vector<Digest> hashes;
    hashes.reserve(index_.size());
    for (const auto& [hash, copies] : index_) hashes.push_back(hash);
    return hashes;
  }

  Result<ArchiveUsage> usage() override {
    const std::scoped_lock lock(index_mutex_);
    ArchiveUsage total{.count = index_.size()};
    for (const auto& [hash, copies] : index_) total.bytes += copies.bytes();
    return total;
  }

  ArchiveUsage capacity() override { return {limits_.max_snapshots, limits_.max_bytes}; }

  Result<uint64_t> bytes_of(const Digest& hash) override {
    const std::scoped_lock lock(index_mutex_);
    return index_.contains(hash) ? index_.at(hash).bytes() : 0;
  }

  Result<> remove(const Digest& hash) override {
    const std::scoped_lock lock(disk_mutex_);
    for (const std::string_view suffix : {kPlainSuffix, kPackedSuffix}) DW_TRY(remove_copy(hash, suffix));
    {
      const std::scoped_lock index_lock(index_mutex_);
      index_.erase(hash);
    }
    return files_.sync(folder_);
  }

 private:
  Path path_of(const Digest& hash, std::string_view suffix) const { return folder_ / concat(hash.hex(), suffix); }

  Result<Bytes> read_plain(const Digest& hash) {
    const Path file = path_of(hash, kPlainSuffix);
    Bytes document = DW_TRY(files_.read(file, kMaxDocumentBytes));
    DW_TRY(verify_hash(file, document, hash));
    return document;
  }

  Result<Bytes> unpack(const Digest& hash) {
    return unpack(hash, DW_TRY(files_.read(path_of(hash, kPackedSuffix), kMaxPackedBytes)));
  }

  Result<Bytes> unpack(const Digest& hash, ByteView packed) const {
    const Path file = path_of(hash, kPackedSuffix);
    Bytes document = DW_TRY(within(concat(file.native(), " is damaged"), gunzip(packed, kMaxDocumentBytes)));
    DW_TRY(verify_hash(file, document, hash));
    return document;
  }

  Result<> remove_copy(const Digest& hash, std::string_view suffix) {
    const Result<> removed = files_.remove(path_of(hash, suffix));
    return removed || removed.error().code == ErrorCode::NotFound ? Result<>() : removed;
  }

  Result<> add(std::span<const PackedDocument> documents) {
    ArchiveUsage used = DW_TRY(usage());
    std::vector<FileToWrite> files;
    for (const auto& [hash, packed] : documents) {
      files.push_back({path_of(hash, kPackedSuffix), packed});
      if (index_.contains(hash)) continue;
      DW_TRY(limits_.check_room(used, packed.size()));
      used = {used.count + 1, used.bytes + packed.size()};
    }
    DW_TRY(write_durably(files_, files));
    const std::scoped_lock lock(index_mutex_);
    for (const auto& [hash, packed] : documents) index_[hash].packed = packed.size();
    return {};
  }

  /// Leaves a listed document as one sound, durable, compressed file.
  Result<> keep_packed(const Digest& hash, ByteView document) {
    // A sound file may be from an attempt that ended between its rename and its sync.
    DW_TRY(index_.at(hash).packed && unpack(hash) ? files_.sync(folder_)
                                                  : add(std::array{DW_TRY(PackedDocument::of(as_text(document)))}));
    if (!index_.at(hash).plain) return {};

    DW_TRY(remove_copy(hash, kPlainSuffix));
    const std::scoped_lock lock(index_mutex_);
    index_.at(hash).plain.reset();
    return {};
  }

  Result<> compact() {
    for (const auto& [hash, copies] : index_) {
      if (!copies.plain) continue;
      Result<Bytes> document = read_plain(hash);
      if (!document && copies.packed) document = unpack(hash);
      if (document) {
        DW_TRY(keep_packed(hash, *document));
      } else {
        // One damaged revision must not keep good ones out.
        log_error(concat("left a snapshot uncompacted: ", document.error().message));
      }
    }
    return {};
  }

  FileSystem& files_;
  Path folder_;
  ArchiveLimits limits_;
  /// The index changes under both mutexes and is read under either, so that asking never waits for the disk.
  std::mutex disk_mutex_;
  std::mutex index_mutex_;
  std::map<Digest, Copies> index_;
};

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
    return change([&] { return listed_->put(document); });
  }
  Result<> put_packed(std::span<const PackedDocument> documents) override {
    return change([&] { return listed_->put_packed(documents); });
  }

  Result<std::string> read(const Digest& hash) override { return current()->read(hash); }
  Result<PackedDocument> read_packed(const Digest& hash) override { return current()->read_packed(hash); }
  Result<bool> contains(const Digest& hash) override { return current()->contains(hash); }
  Result<std::vector<Digest>> list() override { return current()->list(); }
  Result<ArchiveUsage> usage() override { return current()->usage(); }
  ArchiveUsage capacity() override { return {limits_.max_snapshots, limits_.max_bytes}; }
  Result<uint64_t> bytes_of(const Digest& hash) override { return current()->bytes_of(hash); }
  Result<> remove(const Digest& hash) override { return current()->remove(hash); }

 private:
  Result<> change(const std::function<Result<>()>& work) {
    const Descriptor share = DW_TRY(lock_archive(folder_, FolderUse::Shared));
    const std::scoped_lock changing(changing_mutex_);
    DW_TRY(catch_up());
    const Result<> outcome = work();
    listed_at_ = last_change();
    return outcome;
  }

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

Result<std::unique_ptr<Archive>> open_file_archive(FileSystem& files, const Path& folder, ArchiveLimits limits) {
  const std::vector<FolderEntry> entries = DW_TRY(open_hashed_folder(files, folder));
  std::map<Digest, Copies> index;
  for (const FolderEntry& entry : entries) {
    if (const auto hash = hash_in_name(entry.name, kPlainSuffix)) index[*hash].plain = entry.bytes;
    if (const auto hash = hash_in_name(entry.name, kPackedSuffix)) index[*hash].packed = entry.bytes;
  }
  return std::make_unique<FileArchive>(files, folder, limits, std::move(index));
}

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
