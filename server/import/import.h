#pragma once

#include <filesystem>
#include <functional>

#include "assets/model.h"

namespace dw {

/// Gives the bytes behind a URI that is not a data URI.
using ReadExternal = std::function<Result<Bytes>(std::string_view uri)>;

/// A .glb or .gltf with its buffers and images as one self-contained file: the bytes that are hashed and uploaded.
/// A .glb that refers to no other file comes back unchanged. Equal files always give equal bytes.
Result<Bytes> pack_model(ByteView file, const ReadExternal& read_external);
/// The same, with the files in or under its folder.
Result<Bytes> pack_model(const std::filesystem::path& file);

/// Of the images that are drawn.
struct TextureCost {
  size_t count = 0;
  /// Decoded to RGBA, with mipmaps.
  size_t bytes = 0;
};

/// Whether morph targets move the vertices. They are drawn at their default weights.
enum class Morphs : uint8_t { AtDefaultWeights, Ignored };

/// Reads self-contained glTF bytes, which may come from anyone. It opens no file and no URL.
Result<Model> import_model(ByteView bytes, TextureCost* textures = nullptr, Morphs morphs = Morphs::AtDefaultWeights);

/// Refuses faults in what only the renderer reads, which a player's browser would otherwise be the first to find. This
/// is apart from import_model(), because a model that was stored before must go on compiling.
Result<> check_drawable(ByteView bytes);

}  // namespace dw
