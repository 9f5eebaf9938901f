#include "authoring/idle_settings.h"

#include "support/results.h"
#include "support/worlds.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> warnings_for(const std::string& world) {
  return find_idle_settings(must(read_document(world)));
}

std::string fan(int number, std::string_view keys) {
  return concat(R"({"id": "fan)", number, R"(", "shape": "box", "position": [0, 2, 0], )", keys, "},");
}

TEST(IdleSettings, AnObjectsKeyIsNamedWithWhatItLacks) {
  EXPECT_THAT(
      warnings_for(yard(fan(1, R"("animation": {"spin": [0, 90, 0], "speed": 2, "period": 3})") +
                        fan(2, R"("parts": [{"shape": "box", "material": {"emissiveIntensity": 4}}])"))),
      ElementsAre(
          R"(places[0].objects[1].animation.speed: has no effect without "clip")",
          R"(places[0].objects[1].animation.period: has no effect without "bob" or "sway")",
          R"(places[0].objects[2].parts[0].material.emissiveIntensity: has no effect without "emissive" or "emissiveMap")"));
}

TEST(IdleSettings, TheTravelersKeysAreCheckedToo) {
  EXPECT_THAT(warnings_for(yard("", R"("traveler": {"clips": {"idle": 0}, "airborneAt": 0.2, "coats": ["#ff0000"]})")),
              ElementsAre(R"(traveler.coats: has no effect without "coatMaterial")",
                          R"(traveler.airborneAt: has no effect without "clips.airborne")"));
  EXPECT_THAT(warnings_for(yard("", R"("traveler": {"clips": {"airborne": 0}, "airborneAt": 0, "coatMaterial": "a"})")),
              ElementsAre(R"(traveler.coatMaterial: has no effect without "coats")"));
}

TEST(IdleSettings, EitherOfTwoSubjectsWillDo) {
  EXPECT_THAT(warnings_for(yard(fan(1, R"("animation": {"bob": [0, 1, 0], "period": 3})") +
                                fan(2, R"("animation": {"sway": [0, 9, 0], "period": 3})"))),
              IsEmpty());
}

TEST(IdleSettings, ThosePastTheLimitAreCounted) {
  std::string fans;
  for (int i = 0; i < int{kMaxIdleSettingsListed} + 3; ++i) fans += fan(i, R"("animation": {"speed": 2})");
  const std::vector<std::string> warnings = warnings_for(yard(fans));
  ASSERT_EQ(warnings.size(), kMaxIdleSettingsListed + 1);
  EXPECT_EQ(warnings.back(), "and 3 more like these");
}

}  // namespace
}  // namespace dw
