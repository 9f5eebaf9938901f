#include "physics/bounds_list.h"

#include "core/random.h"
#include "support/results.h"

namespace dw {
namespace {

TEST(BoundsList, FindsInOrderWhatAPlainListWouldThroughAnyChanges) {
  Random random(1);
  const auto any_box = [&] {
    return AABox(Vec3(random.between(-9, 9), random.between(-2, 2), 0), random.between(0, 3));
  };
  physics::BoundsList list;
  std::vector<AABox> boxes;
  for (int step = 0; step < 2000; ++step) {
    const uint32_t index = random.below(static_cast<uint32_t>(boxes.size() + 1));
    if (index == boxes.size() || random.one_in(3)) {
      list.insert(index, *boxes.insert(boxes.begin() + index, any_box()));
    } else if (random.one_in(3)) {
      list.set(index, boxes[index] = any_box());
    } else {
      boxes.erase(boxes.begin() + index);
      list.erase(index);
    }
    const AABox asked = random.one_in(9) ? AABox(Vec3::sZero(), INFINITY) : any_box();
    std::vector<size_t> expected;
    for (size_t each = 0; each < boxes.size(); ++each) {
      if (boxes[each].Overlaps(asked)) expected.push_back(each);
    }
    std::vector<size_t> found;
    list.for_each_in(asked, [&](size_t each) { found.push_back(each); });
    ASSERT_EQ(found, expected) << step;
  }
}

}  // namespace
}  // namespace dw
