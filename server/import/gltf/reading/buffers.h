#pragma once

#include <deque>
#include <map>

#include "import/gltf/reading/container.h"
#include "import/gltf/reading/fields.h"
#include "import/models/import.h"

namespace dw::gltf {

/// The extensions that compress a buffer view, which differ only in what they allow.
inline constexpr std::string_view kMeshoptExtensions[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

/// A file's buffers, buffer views and images, as checked ranges of bytes. After a fault, a range may be empty.
class Buffers {
 public:
  Buffers(const Field& root, std::optional<ByteView> binary_chunk, ReadExternal read_external);

  /// A meshopt fallback buffer may have no bytes.
  std::span<const std::optional<ByteView>> buffers() const { return buffers_; }
  std::span<const ByteView> images() const { return images_; }

  struct View {
    /// Decompressed, if the file compresses them.
    ByteView bytes;
    /// Zero when elements are tightly packed.
    size_t stride = 0;
  };
  View view(const Field& index) const;

  /// Counts bytes against kMaxDecodedBytes before they are allocated. Tells whether to go ahead.
  bool reserve(const Field& where, size_t bytes);

 private:
  ByteView fetch(const Field& uri);
  std::optional<ByteView> read_buffer(const Field& buffer, std::optional<ByteView> binary_chunk);
  ByteView read_range(const Field& range) const;
  ByteView read_view(const Field& view);

  ReadExternal read_external_;
  std::map<std::string_view, Bytes> fetched_;
  std::deque<Bytes> decompressed_;
  size_t reserved_bytes_ = 0;

  std::vector<std::optional<ByteView>> buffers_;
  std::vector<View> views_;
  std::vector<ByteView> images_;
};

}  // namespace dw::gltf
