#pragma once

#include <functional>

#include "assets/model.h"
#include "import/files/file_finder.h"
#include "import/import.h"

namespace dw {

/// Gives the bytes behind a URI that is not a data URI.
using ReadExternal = std::function<Result<Bytes>(std::string_view uri)>;

/// A .glb or .gltf with its buffers and images as one self-contained file: the bytes that are hashed and uploaded.
/// A .glb that refers to no other file comes back unchanged. Equal files always give equal bytes.
Result<Bytes> pack_model(ByteView file, const ReadExternal& read_external);
Result<Bytes> pack_model(ByteView file, FileFinder& others);

/// Whether morph targets move the vertices: to their default weights, and as clips have them.
enum class Morphs : uint8_t { Read, Ignored };

/// Reads self-contained glTF bytes, which may come from anyone. It opens no file and no URL. Of its images, only the
/// headers are read.
Result<Model> import_model(ByteView bytes, Morphs morphs = Morphs::Read);

/// Refuses faults in what only the renderer reads, which a player's browser would otherwise be the first to find. This
/// is apart from import_model(), because a model that was stored before must go on compiling.
Result<> check_drawable(ByteView bytes);

struct ImportedModel {
  Model model;
  /// Only its derived files.
  Import made;
  Warnings warnings;
};

/// Both of those, and its anatomy, lights and textures.
Result<ImportedModel> import_whole_model(ByteView bytes, Age age, Morphs morphs = Morphs::Read);

}  // namespace dw
