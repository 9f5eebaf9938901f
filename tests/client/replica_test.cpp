#include "client/play/replica.h"

#include "support/results.h"
#include "support/worlds.h"

namespace dw {
namespace {

TEST(Replica, ADormantSpawnWakesWithTheTrackThatItHad) {
  const auto content = must(WorldShelf().content(yard_with_templates(
      "", R"({"id": "raft", "shape": "box", "platform": {"stops": [[0, 0, 0], [0, 0, 5]]}, "limit": 1})")));
  const Staged revision{.offer = {.place = "yard"}, .content = content};
  const Row older{RowKey::from(of_object("raft\t1")), Spawned{"raft"}, 1};
  const Row newer{RowKey::from(of_object("raft\t2")), Spawned{"raft"}, 2};
  const Track paused{"raft\t1", {{.phase = 40}}};

  Replica replica;
  replica.apply(Rows{.rows = {older, newer}}, false);
  replica.set_movement({.tracks = {paused}});
  replica.show(revision, PlayerId{1});
  ASSERT_EQ(replica.shown()->place.bodies()[0].id, "raft\t2");

  ASSERT_TRUE(replica.apply(Rows{.rows = {{newer.key, newer.value, 3, true}}}, true).place.needs_rebuild);
  replica.show(revision, PlayerId{1});
  EXPECT_EQ(replica.shown()->place.bodies()[0].track, paused);
}

}  // namespace
}  // namespace dw
