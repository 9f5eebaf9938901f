#include "authoring/previews.h"

#include "storage/files/data_folder.h"
#include "support/results.h"
#include "support/scratch_folder.h"
#include "support/triangle_model.h"

namespace dw {
namespace {

TEST(Previews, OneAndItsPartsAreFoundByAnyServerUntilItExpires) {
  const ScratchFolder folder;
  const auto data = must(DataFolder::open(folder.path()));
  const CompiledWorld world = must(WorldShelf().compile(yard_with_crate(1)));
  Library library(data->stores());
  Previews previews(data->stores().previews, library);
  const Preview preview = must(previews.add(world, 1000));

  const Digest place = world.places[0].hash;
  EXPECT_EQ(must(previews.find(preview.id, preview.expires_at_ms - 1))->document.hash, world.document.hash);
  EXPECT_EQ(must(previews.find_with_part(place, preview.expires_at_ms - 1))->document.hash, world.document.hash);
  EXPECT_EQ(must(previews.find_with_part(place, 1000 + kPreviewLifetimeMs)), nullptr);
  EXPECT_EQ(must(previews.find(preview.id, 1000 + kPreviewLifetimeMs)), nullptr);
}

}  // namespace
}  // namespace dw
