#pragma once

#include "base/byte_cache.h"
#include "base/work_queue.h"
#include "http/responses.h"

namespace dw {

inline constexpr size_t kDownloadCacheBytes = size_t{256} << 20;
/// A larger body is compressed on threads that nothing else waits for.
inline constexpr size_t kMaxQuickCompressionBytes = size_t{2} << 20;
inline constexpr size_t kCompressionThreads = 2;
inline constexpr size_t kMaxWaitingForCompression = 8192;

enum class Caching {
  /// The URL will never give other bytes.
  Forever,
  /// A browser asks each time, with the ETag.
  Revalidate,
};

struct Downloadable {
  /// Stands for the bytes that `load` gives.
  Digest key;
  std::string_view type;
  Caching caching = Caching::Revalidate;
  std::function<Result<SharedBytes>()> load;
  /// No cache that serves other people may keep it.
  bool is_private = false;
};

/// The part of a whole response that the request's Range asks for, if it asks.
HttpResponse cut_to_range(const HttpRequest& request, HttpResponse response);

/// Bodies that many clients fetch, whole or by range. Each is compressed once in each encoding, for as long as it stays
/// cached.
class Downloads {
 public:
  /// This may block while it loads. Unless that fails it replies, now or later.
  Result<> serve(const HttpRequest& request, const Downloadable& wanted, const Reply& reply);

 private:
  struct Encoding {
    std::string_view name;
    Bytes (*compress)(ByteView);
  };
  /// The better one first.
  static const std::array<Encoding, 2> kEncodings;

  struct Packed {
    std::once_flag compressing;
    std::atomic<bool> is_compressed = false;
    /// Null if compressing gains nothing.
    SharedBytes bytes;
  };

  struct Body {
    SharedBytes plain;
    Digest hash;
    /// For each encoding.
    std::array<Packed, 2> packed{};
  };

  Result<std::shared_ptr<Body>> obtain(const Downloadable& wanted);
  static HttpResponse compressed(HttpResponse response, Body& body, size_t encoding);

  ByteCache<std::shared_ptr<Body>> cache_{kDownloadCacheBytes};
  WorkQueue compressors_{kCompressionThreads, kMaxWaitingForCompression};
};

}  // namespace dw
