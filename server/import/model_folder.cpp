#include "import/model_folder.h"

#include <fstream>

#include "import/gltf/uri.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

namespace fs = std::filesystem;

bool leaves_folder(const fs::path& relative) { return relative.empty() || *relative.begin() == ".."; }

Result<fs::path> locate(const fs::path& folder, const std::string& name) {
  const std::string quoted = quote(name);
  const auto outside = fail(ErrorCode::Invalid, quoted, " is outside the model's folder; put the file inside it");
  const fs::path relative = DW_TRY(to_relative_path(name));
  if (leaves_folder(relative)) return outside;

  std::error_code error;
  fs::path file = fs::canonical(folder / relative, error);
  if (error) return fail(ErrorCode::NotFound, quoted, " is missing from the model's folder");
  if (leaves_folder(file.lexically_relative(folder))) return outside;
  return file;
}

}  // namespace

Result<Bytes> read_model_file(const fs::path& file, std::string_view name) {
  std::error_code error;
  if (!fs::exists(file, error) && !error) return fail(ErrorCode::NotFound, quote(name), " does not exist");
  const uintmax_t size = fs::file_size(file, error);  // Fails for a folder, a pipe or a device.
  if (error) return fail(ErrorCode::Invalid, quote(name), " cannot be read: ", error.message());
  if (size > kMaxAssetBytes)
    return fail(ErrorCode::Limit, quote(name), " is larger than ", kMaxAssetBytes >> 20, " MiB");

  Bytes bytes(size);
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
    return fail(ErrorCode::Invalid, quote(name), " cannot be read");
  }
  return bytes;
}

Result<Bytes> read_beside(const fs::path& model, std::string_view uri) {
  std::error_code error;
  const fs::path folder = fs::canonical(model.has_parent_path() ? model.parent_path() : ".", error);
  if (error) return fail(ErrorCode::NotFound, "the model's folder cannot be read: ", error.message());

  const std::string name = percent_decode(uri);
  Result<fs::path> file = locate(folder, name);
  if (!file && file.error().code == ErrorCode::NotFound) {
    // Some exporters escape nothing, so "100%25.png" may be the file's very name.
    if (Result<fs::path> literal = locate(folder, std::string(uri))) file = std::move(literal);
  }
  return read_model_file(DW_TRY(std::move(file)), name);
}

}  // namespace dw::gltf
