#pragma once

#include "content/loader.h"
#include "support/results.h"
#include "support/worlds.h"

namespace dw {

inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

/// A triangle on a node named "body", with a child "hand" and two clips.
inline Model figure(float size = 1) {
  Model model{.nodes = {{.name = "body"}, {.name = "hand", .source_index = 1, .parent = 0}},
              .clips = {{.name = "idle", .duration = 1}, {.name = "walk", .duration = 2}},
              .materials = {"cloth"},
              .bounds = AABox(Vec3::sZero(), Vec3(size, size, 0)),
              .collision_positions = {{0, 0, 0}, {size, 0, 0}, {0, size, 0}},
              .collision_indices = {0, 1, 2}};
  model.meshes = {{.node = 0, .triangles = 1, .draws = 1, .bounds = model.bounds},
                  {.node = 1, .triangles = 1, .draws = 1, .bounds = model.bounds}};
  return model;
}

/// What a client makes of a published world.
inline std::shared_ptr<const Content> load(const CompiledWorld& world, ContentCache& cache, LoadRequest request = {},
                                           size_t* downloaded = nullptr) {
  std::map<Digest, SharedBytes> parts = world.texts;
  for (const PublishedAsset& asset : world.assets) parts[asset.cooked.hash] = asset.cooked.bytes;
  ContentLoader loader = must(ContentLoader::open(*world.manifest, std::move(request), cache));
  while (!loader.missing().empty()) {
    const ContentPart part = loader.missing().front();
    must(loader.supply(part.hash, *parts.at(part.hash)));
    if (downloaded) *downloaded += part.bytes;
  }
  return must(loader.finish());
}

/// JSON for an object at the origin, as an entry of yard()'s objects.
inline std::string thing(std::string_view id, std::string_view keys) {
  return concat(R"({"id": ")", id, R"(", "position": [0, 0, 0], )", keys, "},");
}

inline std::string with_templates(std::string_view world, std::string_view templates) {
  return replaced(world, R"("objects":)", concat(R"("templates": [)", templates, R"(], "objects":)"));
}

inline constexpr std::string_view kLiftRole = R"("platform": {"stops": [[0, 0, 0], [0, 3, 0]]})";

/// Compiles yard() with the model "figure" and the flag "lit".
class Yard : public testing::Test {
 protected:
  Yard() { shelf.add_model("figure.glb", figure()); }

  static std::string world(std::string_view objects, std::string_view extra = "") {
    return yard(objects, concat(R"("models": [{"id": "figure", "file": "figure.glb"}], "flags": ["lit"],)", extra));
  }

  /// The place lives as long as the test.
  const Place& build(std::string_view text) {
    return *built.emplace_back(must(shelf.content(text)))->find_place("yard");
  }
  const Place& place_with(std::string_view objects) { return build(world(objects)); }

  void expect_fault(std::string_view objects, const std::string& message) {
    EXPECT_THAT(shelf.compile(world(objects)), FailsWith(ErrorCode::Invalid, message));
  }

  WorldShelf shelf;
  std::vector<std::shared_ptr<const Content>> built;
};

// NOLINTNEXTLINE(readability-identifier-naming)
MATCHER_P3(IsAt, x, y, z, "") {
  *result_listener << "it is " << arg.GetX() << ", " << arg.GetY() << ", " << arg.GetZ();
  return arg.IsClose(Vec3(static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)), 1e-7F);
}

}  // namespace dw
