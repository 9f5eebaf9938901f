#include "storage/files/file_derived.h"

#include <algorithm>

namespace dw {
namespace {

// A file: seal | bytes

/// Fits only these bytes under this name and version, so a torn or stale file is a miss and nothing need be synced.
Digest seal(const Digest& source, const Digest& version, ByteView bytes) {
  return sha256(concat(source.hex(), version.hex(), sha256(bytes).hex()));
}

class FileDerived final : public DerivedStore {
 public:
  FileDerived(FileSystem& files, Path folder) : files_(files), folder_(std::move(folder)) {}

  Result<> put(const Digest& source, const Digest& version, ByteView bytes) override {
    Bytes sealed = to_bytes(seal(source, version, bytes).bytes);
    sealed.insert(sealed.end(), bytes.begin(), bytes.end());
    std::ignore = files_.remove(folder_ / source.hex());
    return files_.write_new(folder_ / source.hex(), sealed);
  }

  std::optional<Bytes> find(const Digest& source, const Digest& version) override {
    const Result<Bytes> sealed = files_.read(folder_ / source.hex(), kMaxDerivedBytes);
    if (!sealed || sealed->size() < sizeof(Digest)) return std::nullopt;
    const ByteView stored_seal = ByteView(*sealed).first(sizeof(Digest));
    const ByteView bytes = ByteView(*sealed).subspan(sizeof(Digest));
    if (!std::ranges::equal(stored_seal, seal(source, version, bytes).bytes)) return std::nullopt;
    return to_bytes(bytes);
  }

 private:
  FileSystem& files_;
  Path folder_;
};

}  // namespace

Result<std::unique_ptr<DerivedStore>> open_file_derived(FileSystem& files, const Path& folder) {
  DW_TRY(files.make_folder(folder));
  return std::make_unique<FileDerived>(files, folder);
}

}  // namespace dw
