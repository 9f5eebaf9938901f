#pragma once

#include <functional>

#include "authoring/byte_cache.h"
#include "core/error.h"
#include "http/message.h"

namespace dw {

inline constexpr size_t kDownloadCacheBytes = size_t{256} << 20;

enum class Caching {
  /// The URL will never give other bytes.
  Forever,
  /// A browser asks each time, with the ETag.
  Revalidate,
};

/// Bodies that many clients fetch. Each is read, hashed and compressed once for as long as it stays cached.
class Downloads {
 public:
  using Load = std::function<Result<SharedBytes>()>;

  /// `key` stands for the bytes that `load` gives. This may block.
  Result<HttpResponse> serve(const HttpRequest& request, const Digest& key, std::string_view type, Caching caching,
                             const Load& load);

 private:
  struct Body {
    SharedBytes plain;
    Digest hash;
    std::once_flag compressed;
    /// Null if compressing gains nothing.
    SharedBytes packed;
  };

  Result<std::shared_ptr<Body>> obtain(const Digest& key, const Load& load);

  ByteCache<std::shared_ptr<Body>> cache_{kDownloadCacheBytes};
};

}  // namespace dw
