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
  EXPECT_THAT(*frame.rig_counts(), testing::ElementsAre(201));
  EXPECT_THAT(*frame.moving_counts(), testing::ElementsAre(201));

  const size_t before = allocations;
  for (int count = 0; count < 30; ++count) presenter.frame(own, camera, now += 16);
  EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace dw
