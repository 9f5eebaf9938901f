#include "import/files/zip.h"

#include <algorithm>
#include <memory>

#include <zip.h>

namespace dw {
namespace {

using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

/// Models are mostly images that are packed already, so a higher level buys little.
constexpr zip_uint32_t kCompressionLevel = 3;

/// The source outlives the archive.
Result<Zip> open_zip(const Source& source, int flags) {
  zip_error_t error;
  zip_error_init(&error);
  Zip zip(zip_open_from_source(source.get(), flags, &error), zip_discard);
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (!zip) return fail(ErrorCode::Invalid, "this cannot be opened as a ZIP file: ", cause);
  zip_source_keep(source.get());
  return zip;
}

bool is_wanted(const std::string& path) {
  return !path.ends_with('/') && !concat('/', path).contains("/.") && !path.starts_with("__MACOSX/");
}

}  // namespace

Result<Bytes> write_zip(const ZippedFiles& files) {
  const Source buffer(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  Zip zip = DW_TRY(open_zip(buffer, ZIP_TRUNCATE));
  const auto failure = [&] {
    return fail(ErrorCode::Unavailable, "cannot write the ZIP file: ", zip_strerror(zip.get()));
  };
  for (const auto& [path, bytes] : files) {
    Source content(zip_source_buffer(zip.get(), bytes.data(), bytes.size(), 0), zip_source_free);
    const zip_int64_t index = zip_file_add(zip.get(), path.c_str(), content.get(), ZIP_FL_ENC_UTF_8);
    if (index < 0) return failure();
    std::ignore = content.release();
    zip_set_file_compression(zip.get(), index, ZIP_CM_DEFLATE, kCompressionLevel);
  }
  if (zip_close(zip.get()) != 0) return failure();
  std::ignore = zip.release();

  zip_stat_t written;
  zip_source_stat(buffer.get(), &written);
  Bytes bytes(written.size);
  zip_source_open(buffer.get());
  const zip_int64_t read = zip_source_read(buffer.get(), bytes.data(), bytes.size());
  zip_source_close(buffer.get());
  if (read != std::ssize(bytes)) return fail(ErrorCode::Unavailable, "cannot write the ZIP file");
  return bytes;
}

Result<ZippedFiles> read_zip(ByteView bytes, ZipLimits limits) {
  const Source buffer(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
  const Zip zip = DW_TRY(open_zip(buffer, ZIP_RDONLY));
  ZippedFiles files;
  size_t total = 0;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip.get(), 0); ++index) {
    zip_stat_t entry;
    if (zip_stat_index(zip.get(), index, 0, &entry) != 0) return fail(ErrorCode::Invalid, zip_strerror(zip.get()));
    // Windows PowerShell writes backslashes, and some programs begin with "./".
    std::string path = entry.name;
    std::ranges::replace(path, '\\', '/');
    if (path.starts_with("./")) path.erase(0, 2);
    if (!is_wanted(path)) continue;
    if (files.size() == limits.files) return fail(ErrorCode::Limit, "it holds more than ", limits.files, " files");
    if (entry.size > limits.bytes - total)
      return fail(ErrorCode::Limit, "it unpacks to more than ", limits.bytes >> 20, " MiB");
    total += entry.size;

    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip.get(), index, 0), zip_fclose);
    if (!file) return fail(ErrorCode::Invalid, quote(path), ": ", zip_strerror(zip.get()));
    // One byte more is asked for, since only reading to the end checks the sum.
    Bytes content(entry.size + 1);
    const bool is_whole =
        zip_fread(file.get(), content.data(), content.size()) == static_cast<zip_int64_t>(entry.size) &&
        zip_fread(file.get(), &content.back(), 1) == 0;
    if (!is_whole) return fail(ErrorCode::Invalid, quote(path), " is damaged");
    content.pop_back();
    if (!files.emplace(path, std::move(content)).second)
      return fail(ErrorCode::Invalid, quote(path), " is in it twice");
  }
  return files;
}

}  // namespace dw
