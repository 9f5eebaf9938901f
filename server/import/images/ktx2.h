#pragma once

#include "import/import.h"

namespace dw {

inline bool is_ktx2(ByteView image) { return as_text(image).starts_with("\xABKTX 20\xBB\r\n\x1A\n"); }

/// A KTX2 file of Basis Universal data. This is its layout; basis.h decodes its blocks.
class Ktx2File {
 public:
  /// The bytes must outlast it.
  static Result<Ktx2File> open(ByteView file);

  uint32_t width() const;
  uint32_t height() const;
  uint32_t level_count() const { return static_cast<uint32_t>(levels_.size()); }
  bool has_alpha() const;

  /// The same file, without its `count` largest mipmaps.
  Bytes without_levels(uint32_t count) const;

 private:
  struct Level {
    ByteView data;
    uint64_t plain_bytes = 0;
  };

  ByteView file_;
  ByteView format_;
  ByteView codebooks_;
  std::vector<Level> levels_;
};

}  // namespace dw
