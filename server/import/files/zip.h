#pragma once

#include <map>

#include "core/bytes.h"
#include "core/error.h"

namespace dw {

/// By path.
using ZippedFiles = std::map<std::string, Bytes>;

struct ZipLimits {
  size_t files = 0;
  /// Of all files together, unpacked.
  size_t bytes = 0;
};

Result<Bytes> write_zip(const ZippedFiles& files);

/// Leaves out folders, and what is hidden or in a hidden folder, such as .git and a Mac's __MACOSX.
Result<ZippedFiles> read_zip(ByteView zip, ZipLimits limits);

}  // namespace dw
