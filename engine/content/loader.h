#pragma once

#include "content/compile.h"

namespace dw {

/// Something that a client downloads by its hash.
struct ContentPart {
  Digest hash;
  uint64_t bytes = 0;
};

/// How much of a world to load. A room that runs on the client needs every place.
enum class Extent : uint8_t { OnePlace, EveryPlace };

/// Builds on a client, from a manifest and only the parts that it needs, the content that compile_world() built.
class ContentLoader {
 public:
  /// An empty `place_id` means the world's entry.
  static Result<ContentLoader> open(ByteView manifest, std::string_view place_id, ContentCache& cache,
                                    Extent extent = Extent::OnePlace);
  ContentLoader(ContentLoader&&) noexcept;
  ContentLoader& operator=(ContentLoader&&) noexcept;
  ~ContentLoader();

  const std::string& place_id() const;

  /// What is neither cached nor supplied yet.
  const std::vector<ContentPart>& missing() const;
  /// Refuses bytes that do not have this hash.
  Result<> supply(const Digest& hash, ByteView bytes);

  /// Once nothing is missing.
  Result<std::shared_ptr<const Content>> finish();

 private:
  struct State;
  explicit ContentLoader(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace dw
