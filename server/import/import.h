#pragma once

#include <filesystem>

#include "content/model.h"

namespace dw {

/// A .glb or .gltf with its buffers and images as one self-contained file: the bytes that are hashed and uploaded.
/// A .glb that refers to no other file comes back unchanged. Equal files always give equal bytes.
Result<Bytes> pack_model(const std::filesystem::path& file);

/// Reads self-contained glTF bytes, which may come from anyone. It opens no file and no URL.
Result<Model> import_model(ByteView bytes);

}  // namespace dw
