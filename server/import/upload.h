#pragma once

#include <set>

#include "core/bytes.h"
#include "core/error.h"

namespace dw {

/// One of the files that a creator dropped together.
struct NamedFile {
  /// With or without the folders that it was in.
  std::string_view name;
  ByteView bytes;
};

struct PackedUpload {
  Bytes bytes;
  /// The indices of the files that it names.
  std::set<size_t> used;
};

/// pack_model() of one of the files, with nothing but the others to draw on. A file that is not where the model says
/// is looked for by its name alone, in any case of ASCII letters, since a drop often loses its folders.
Result<PackedUpload> pack_upload(std::span<const NamedFile> files, size_t model);

}  // namespace dw
