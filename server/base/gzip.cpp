#include "base/gzip.h"

#include <algorithm>

#define ZLIB_CONST
#include <zlib.h>

#include "core/check.h"

namespace dw {
namespace {

/// zlib's way of asking for the largest window inside a gzip wrapper.
constexpr int kGzipWindowBits = MAX_WBITS + 16;
constexpr int kQuickLevel = 2;
constexpr int kMemoryLevel = 8;
constexpr size_t kFirstOutputBytes = size_t{64} << 10;

z_stream reading(ByteView input) {
  DW_CHECK(input.size() <= UINT32_MAX);
  return {.next_in = input.data(), .avail_in = static_cast<uInt>(input.size())};
}

void write_into(z_stream& stream, Bytes& output, size_t size) {
  output.resize(size);
  stream.next_out = output.data() + stream.total_out;
  stream.avail_out = static_cast<uInt>(size - stream.total_out);
}

Bytes gzip_at(int level, ByteView bytes) {
  z_stream stream = reading(bytes);
  DW_CHECK(deflateInit2(&stream, level, Z_DEFLATED, kGzipWindowBits, kMemoryLevel, Z_DEFAULT_STRATEGY) == Z_OK);
  Bytes output;
  write_into(stream, output, deflateBound(&stream, bytes.size()));
  DW_CHECK(deflate(&stream, Z_FINISH) == Z_STREAM_END);
  deflateEnd(&stream);
  output.resize(stream.total_out);
  output.shrink_to_fit();
  return output;
}

}  // namespace

Bytes gzip(ByteView bytes) { return gzip_at(Z_DEFAULT_COMPRESSION, bytes); }
Bytes gzip_quickly(ByteView bytes) { return gzip_at(kQuickLevel, bytes); }

Result<Bytes> gunzip(ByteView compressed, size_t max_bytes) {
  z_stream stream = reading(compressed);
  DW_CHECK(inflateInit2(&stream, kGzipWindowBits) == Z_OK);
  Bytes output;
  int status = Z_OK;
  while (status == Z_OK && stream.total_out <= max_bytes) {
    write_into(stream, output, std::min(std::max(2 * stream.total_out, kFirstOutputBytes), max_bytes + 1));
    status = inflate(&stream, Z_NO_FLUSH);
  }
  inflateEnd(&stream);

  if (stream.total_out > max_bytes) return fail(ErrorCode::Corrupt, "it inflates to more than ", max_bytes, " bytes");
  if (status != Z_STREAM_END || stream.avail_in != 0) return fail(ErrorCode::Corrupt, "its gzip data is damaged");
  output.resize(stream.total_out);
  return output;
}

}  // namespace dw
