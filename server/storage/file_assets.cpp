#include "storage/file_assets.h"

#include "content/limits.h"
#include "storage/durable_file.h"

namespace dw {
namespace {

class FileAssets final : public AssetStore {
 public:
  FileAssets(FileSystem& files, Path folder) : files_(files), folder_(std::move(folder)) {}

  Result<> put(ByteView bytes) override {
    if (bytes.size() > kMaxModelBytes) {
      return fail(ErrorCode::Limit, "the model has ", bytes.size(), " bytes; the limit is ", kMaxModelBytes);
    }
    const Digest hash = sha256(bytes);
    // An earlier attempt may have failed between its rename and its sync.
    if (read(hash)) return files_.sync(folder_);
    return write_durably(files_, folder_ / hash.hex(), bytes);
  }

  Result<Bytes> read(const Digest& hash) override { return read_file_asset(files_, folder_, hash); }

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
  Result<Bytes> bytes = files.read(file, kMaxModelBytes);
  if (bytes) DW_TRY(verify_hash(file, *bytes, hash));
  if (bytes || bytes.error().code != ErrorCode::NotFound) return bytes;
  return fail(ErrorCode::NotFound, "no model with the SHA-256 ", hash.hex(), " has been uploaded");
}

}  // namespace dw
