#pragma once

#include <functional>

#include "import/files/file_finder.h"

namespace dw {

/// An FBX or OBJ file as a .glb, whose images are still named as it names them. `materials` is the text of an OBJ's
/// .mtl files.
using ModelConverter = std::function<Result<Bytes>(ByteView model, ByteView materials)>;

/// In this process. The library that it calls trusts its input, so only a sandbox should give it a stranger's file.
Result<Bytes> convert_model(ByteView model, ByteView materials);

/// FBX or OBJ.
bool is_foreign_model(const NamedFile& file);

/// As one self-contained .glb. A texture that is missing or cannot be drawn is left out, with a warning in the file.
Result<Bytes> pack_foreign_model(ByteView model, FileFinder& others, const ModelConverter& convert);

}  // namespace dw
