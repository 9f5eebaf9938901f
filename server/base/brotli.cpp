#include "base/brotli.h"

#include <brotli/encode.h>

#include "core/check.h"

namespace dw {

Bytes brotli(ByteView bytes) {
  // Someone is waiting for it. The two highest qualities take ten times as long, and the second of these is as quick
  // as gzip.
  constexpr size_t kLargeBytes = size_t{2} << 20;
  const int quality = bytes.size() <= kLargeBytes ? 9 : 5;
  Bytes packed(BrotliEncoderMaxCompressedSize(bytes.size()));
  size_t size = packed.size();
  DW_CHECK(BrotliEncoderCompress(quality, BROTLI_DEFAULT_WINDOW, BROTLI_MODE_GENERIC, bytes.size(), bytes.data(), &size,
                                 packed.data()));
  packed.resize(size);
  packed.shrink_to_fit();
  return packed;
}

}  // namespace dw
