#pragma once

#include <gmock/gmock.h>

#include "editor/tools/placement.h"
#include "editor/viewport.h"
#include "reflect/codec.h"
#include "support/results.h"
#include "support/worlds.h"

namespace dw::editor {

inline void PrintTo(const Placement& placement, std::ostream* out) {
  *out << placement.id << " at " << testing::PrintToString(placement.position) << " turned "
       << testing::PrintToString(placement.rotation) << " scaled " << testing::PrintToString(placement.scale);
}

inline void PrintTo(const Fault& fault, std::ostream* out) {
  *out << testing::PrintToString(fault.path) << ": " << fault.cause;
}

/// An atelier as the page drives it, with a server that holds assets and a renderer that takes every scene.
class Desk {
 public:
  /// Gives the JSON of a "models" key that calls it `id`.
  std::string upload(std::string_view id, const Model& model) {
    Bytes cooked = encode_model(model);
    const Digest source = sha256(cooked);
    uploads_[source] = std::move(cooked);
    return concat(R"("models": [{"id": ")", id, R"(", "sha256": ")", source.hex(), "\"}]");
  }

  /// Gives the JSON of an entry of "scripts".
  std::string upload(std::string_view id, const CookedScript& script) {
    Bytes cooked = encode(script);
    const Digest source = sha256(cooked);
    uploads_[source] = std::move(cooked);
    return concat(R"({"id": ")", id, R"(", "sha256": ")", source.hex(), "\"}");
  }

  std::optional<Fault> judge(std::string_view world, std::string_view place = "yard") {
    for (const AssetRef& asset : viewport.validator().read(world)) {
      ++downloads;
      const auto found = uploads_.find(asset.hash);
      viewport.validator().supply(
          asset.kind, asset.hash,
          found == uploads_.end() ? fail(ErrorCode::NotFound, "not uploaded") : Result<ByteView>(found->second));
    }
    return viewport.show(place);
  }

  void show(std::string_view world) {
    if (const std::optional fault = judge(world)) throw std::runtime_error(testing::PrintToString(*fault));
    if (!viewport.stage().empty()) viewport.finish_staging(++generation, true);
  }

  const DraftScene& scene() const { return *viewport.session()->scene(); }
  const Layout& layout() const { return viewport.session()->layout(); }
  uint32_t object(std::string_view id) const { return layout().find(id).value(); }
  Mat44 frame(std::string_view id) const { return layout().frame(object(id)); }

  std::vector<Placement> lineage(std::string_view id) const {
    std::vector<Placement> placements;
    for (std::optional each = layout().find(id); each; each = layout().parent(*each)) {
      placements.insert(placements.begin(), layout().placement(*each));
    }
    return placements;
  }

  std::vector<Placement> drag(std::vector<std::string> ids, const Gesture& gesture) {
    viewport.edit()->select(std::move(ids));
    viewport.edit()->drag(gesture);
    return viewport.edit()->drop();
  }

  Picture picture(Overlays overlays = {}, Millis now = 0) {
    return viewport.take_picture(camera, overlays, Space::World, now);
  }

  Viewport viewport;
  /// Faces -Z, level, at a height of 1 m.
  ViewCamera camera{.position = Vec3(0, 1, 10), .focus = Vec3(0, 1, 0), .size = {800, 600}};
  Generation generation = 0;
  size_t downloads = 0;

 private:
  std::map<Digest, Bytes> uploads_;
};

/// The triangle (0, 0, 0), (1, 0, 0), (0, 1, 0).
inline Model sail() {
  const AABox bounds(Vec3::sZero(), Vec3(1, 1, 0));
  return {.nodes = {{.name = "sail"}},
          .meshes = {{.triangles = 1, .draws = 1, .bounds = bounds}},
          .bounds = bounds,
          .collision_positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
          .collision_indices = {0, 1, 2}};
}

inline AABox bounds_around(std::span<const Float3> points) {
  AABox bounds;
  for (const Float3& point : points) bounds.Encapsulate(Vec3(point));
  return bounds;
}

// NOLINTNEXTLINE(readability-identifier-naming)
MATCHER_P(IsAt, point, "") { return arg.IsClose(point, 1e-5F); }

// NOLINTNEXTLINE(readability-identifier-naming)
MATCHER_P2(Spans, low, high, "") {
  *result_listener << "from " << arg.mMin << " to " << arg.mMax;
  return arg.mMin.IsClose(low, 1e-5F) && arg.mMax.IsClose(high, 1e-5F);
}

}  // namespace dw::editor
