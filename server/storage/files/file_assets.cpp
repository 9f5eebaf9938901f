#include "storage/files/file_assets.h"

#include <algorithm>

#include "core/limits.h"

namespace dw {
namespace {

class FileAssets final : public AssetStore {
 public:
  FileAssets(FileSystem& files, Path folder) : files_(files), folder_(std::move(folder)) {}

  Result<> put(ByteView bytes) override {
    DW_TRY(check_asset_size(bytes));
    const Digest hash = sha256(bytes);
    // An earlier attempt may have failed between its rename and its sync.
    if (read(hash)) return files_.sync(folder_);
    return write_durably(files_, folder_ / hash.hex(), bytes);
  }

  Result<Bytes> read(const Digest& hash) override { return read_file_asset(files_, folder_, hash); }

  Result<std::vector<Digest>> list() override {
    std::vector<Digest> hashes;
    for (const FolderEntry& entry : DW_TRY(files_.list(folder_))) {
      if (const auto hash = Digest::from_hex(entry.name)) hashes.push_back(*hash);
    }
    return hashes;
  }

 private:
  FileSystem& files_;
  Path folder_;
};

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

Result<std::unique_ptr<AssetStore>> open_file_assets(FileSystem& files, const Path& folder) {
  std::ignore = DW_TRY(open_hashed_folder(files, folder));
  // A draft may name whatever is here, even a file whose writer was killed just before its last sync.
  DW_TRY(files.sync(folder));
  return std::make_unique<FileAssets>(files, folder);
}

Result<Bytes> read_file_asset(FileSystem& files, const Path& folder, const Digest& hash) {
  const Path file = folder / hash.hex();
  Result<Bytes> bytes = files.read(file, kMaxAssetBytes);
  if (bytes) DW_TRY(verify_hash(file, *bytes, hash));
  if (bytes || bytes.error().code != ErrorCode::NotFound) return bytes;
  return unknown_asset(hash);
}

Result<std::unique_ptr<DerivedStore>> open_file_derived(FileSystem& files, const Path& folder) {
  DW_TRY(files.make_folder(folder));
  return std::make_unique<FileDerived>(files, folder);
}

}  // namespace dw
