#include "desk.h"

namespace dw::editor {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

CookedScript declaring(std::string_view props) {
  return {concat("exports.default = require('darkwind').script({props: ", props, "});")};
}

std::string with_manager(Desk& desk, const CookedScript& rules, std::string_view props = "{}") {
  return yard(concat(R"({"id": "manager", "position": [0, 2, 0], "script": {"id": "rules", "props": )", props, "}},"),
              concat(R"("scripts": [)", desk.upload("rules", rules), "]"));
}

TEST(Scripts, AManagerIsMarkedAndPicked) {
  Desk desk;
  desk.show(with_manager(desk, declaring("{}")));
  const std::vector<ShownMarker> markers = desk.picture().markers;
  const auto marker = std::ranges::find(markers, Marker::Kind::Script, &Marker::kind);
  ASSERT_NE(marker, markers.end());
  EXPECT_EQ(pick_at(desk.scene(), desk.camera, marker->pixel), desk.object("manager"));
}

TEST(Scripts, AWrongPropIsAtItsFieldAndTheDeclarationIsStillKnown) {
  Desk desk;
  const Fault fault = desk.judge(with_manager(desk, declaring("{laps: 3}"), R"({"laps": "many"})")).value();
  EXPECT_EQ(fault.path, (JsonPath{"places", 0U, "objects", 1U, "script", "props", "laps"}));
  EXPECT_THAT(desk.viewport.validator().scripts(), ElementsAre(Field(&Script::props, ElementsAre(Pair("laps", "3")))));
}

TEST(Scripts, OneThatCannotBeReadNamesItsLineAndLeavesWhatItDeclaredBefore) {
  Desk desk;
  desk.show(with_manager(desk, declaring("{laps: 3}")));
  for (const CookedScript& broken : {CookedScript{"", "SyntaxError", 2}, CookedScript{"\nthrow new Error('no');"}}) {
    const Fault fault = desk.judge(with_manager(desk, broken)).value();
    EXPECT_EQ(fault.path, (JsonPath{"scripts", "rules"}));
    EXPECT_THAT(fault.cause, HasSubstr("scripts/rules.ts:2: "));
    EXPECT_THAT(desk.viewport.validator().scripts(), ElementsAre(Field(&Script::id, "rules")));
  }
  desk.show(yard());
  EXPECT_THAT(desk.viewport.validator().scripts(), IsEmpty());
}

}  // namespace
}  // namespace dw::editor
