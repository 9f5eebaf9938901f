#include <cstdlib>

#include "theatre.h"

namespace {

size_t allocations = 0;

void* allocate(size_t bytes) {
  ++allocations;
  return std::malloc(bytes);
}

}  // namespace

// These replace the allocator of the whole test program.
void* operator new(size_t bytes) { return allocate(bytes); }
void* operator new(size_t bytes, const std::nothrow_t&) noexcept { return allocate(bytes); }
void* operator new[](size_t bytes) { return allocate(bytes); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory, size_t) noexcept { std::free(memory); }

namespace dw {
namespace {

TEST_F(Theatre, ACrowdAddsNoDrawsAndASteadyFrameAllocatesNothing) {
  own.profile = {"A name too long to be stored inline", 0, {{"lamp"}}};
  std::vector<Actor> crowd;
  for (uint32_t id = 1; id <= 200; ++id) crowd.push_back({actor_at(id, 0, -9).motion, own.profile});
  open(yard("", column_rig()), crowd);
  walk_until(200);

  const size_t before_first = allocations;
  const view::Frame& frame = draw();
  EXPECT_GT(allocations, before_first);
  EXPECT_EQ(travelers_in(frame).size(), 201U);
  EXPECT_EQ(moving_in(frame).size(), 201U);
  EXPECT_LE(frame.draws()->size(), 3 * (1 + frame.cascades()->size() / 16) + 2)
      << "for each pass: the floor, the rig, a lamp";

  const size_t before = allocations;
  for (int count = 0; count < 30; ++count) presenter.frame(*live, own, camera, now += 16);
  EXPECT_EQ(allocations, before);
}

TEST_F(Theatre, APlaceInFullSwingAllocatesNothing) {
  put_row(rows, of_object("a raft with a long name\t1"), Spawned{"a raft with a long name", {0, 0, -9}});
  open(
      with_templates(yard(R"({"id": "a door with a long name", "shape": "box", "position": [3, 1, -5], "door": {}},
    {"id": "a crate with a long name", "shape": "box", "position": [0, 1, -5], "prop": {"name": "crate"}},
    {"id": "a guard with a long name", "model": "column", "position": [0, 0, -8], "sound": {"kind": "hum"},
     "npc": {"name": "A guard with a long name", "stops": [[0, 0, 0], [1, 0, 0]], "clips": {"walk": "walk"}}},)",
                          column_rig()),
                     R"({"id": "a raft with a long name", "shape": "box", "light": {}, "animation": {"spin": [0, 9, 0]},
                          "platform": {"stops": [[0, 0, 0], [2, 0, 0]]}})"));
  own.pose.locomotion = Locomotion{3};
  step(2);

  size_t in_frames = 0;
  for (PropState state = live->props()[0].state; own.tick < 300; ++own.tick) {
    state.asleep = false;
    state.placement.position.x += 0.01F;
    state.tick = own.tick;
    live->update(state);
    const size_t before = allocations;
    presenter.frame(*live, own, camera, now += kTickMs);
    in_frames += allocations - before;
  }
  EXPECT_EQ(in_frames, 0U);
}

}  // namespace
}  // namespace dw
