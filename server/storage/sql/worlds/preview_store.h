#pragma once

#include "storage/sql/sql.h"

namespace dw {

/// Of one world. With one more, the oldest goes.
inline constexpr size_t kMaxPreviews = 16;

struct Preview {
  /// Stands where a room's id would. Whoever knows it may download the world.
  std::string id;
  Digest hash;
  int64_t expires_at_ms = 0;
  /// The key of the one that it was made in.
  std::string world{};
};

/// The documents of unsaved worlds, for a while. No backup has them.
class PreviewStore {
 public:
  explicit PreviewStore(Sql& sql) : sql_(sql) {}

  Result<> add(const Preview& preview, std::string_view document, std::span<const Digest> parts, int64_t now_ms);
  // Neither finds one that has expired.
  Result<std::optional<Preview>> find(std::string_view id, int64_t now_ms);
  Result<std::optional<Preview>> find_with_part(const Digest& part, int64_t now_ms);
  Result<std::string> read_document(const Preview& preview);

 private:
  Sql& sql_;
};

}  // namespace dw
