#include "authoring/previews.h"

#include "support/results.h"
#include "support/triangle_model.h"

namespace dw {
namespace {

SharedWorld world(int height) {
  return std::make_shared<CompiledWorld>(must(WorldShelf().compile(yard_with_crate(height))));
}

TEST(Previews, OneAndItsPartsLastUntilItExpires) {
  Previews previews;
  const Preview preview = must(previews.add(world(1), 1000));
  const Digest place = preview.world->places[0].hash;
  EXPECT_EQ(previews.find(preview.id, preview.expires_at_ms - 1), preview.world);
  EXPECT_EQ(previews.find_with_part(place, preview.expires_at_ms - 1), preview.world);
  EXPECT_EQ(previews.find_with_part(place, 1000 + kPreviewLifetimeMs), nullptr);
  EXPECT_EQ(previews.find(preview.id, 1000 + kPreviewLifetimeMs), nullptr);
}

TEST(Previews, TheOldestGoesWhenThereAreTooManyOrTheyAreTooLarge) {
  const SharedWorld same = world(1);
  for (const auto& [max_bytes, fitting] : {std::pair{kMaxPreviewBytes, kMaxPreviews}, {3 * estimate_bytes(*same), 3}}) {
    Previews previews(max_bytes);
    std::vector<std::string> ids(fitting + 1);
    for (std::string& id : ids) id = must(previews.add(same, 0)).id;
    EXPECT_EQ(previews.find(ids[0], 0), nullptr);
    EXPECT_EQ(previews.find(ids[1], 0), same);
  }
  EXPECT_THAT(Previews(10).add(same, 0), FailsWith(ErrorCode::Limit, "would take more than"));
}

}  // namespace
}  // namespace dw
