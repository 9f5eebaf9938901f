#include "core/random.h"
#include "desk.h"

namespace dw::editor {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using enum Gesture::Kind;

constexpr std::string_view kTurnedGroup = R"(
    {"id": "shelf", "position": [10, 0, 0], "rotation": [0, 90, 0], "scale": 2},
    {"id": "jar", "parent": "shelf", "shape": "box", "position": [1, 0, 0]},)";

TEST(Gesture, AMoveSnapsToTheGridOnlyAlongTheDraggedAxis) {
  Desk desk;
  desk.show(yard(box("crate", "[0.3, 0.123456789, 0.7]", "1.23456")));
  EXPECT_THAT(desk.drag({"crate"}, {Move, Space::World, Vec3(1.1F, 0, 0), 0.5F}),
              ElementsAre(Placement{"crate", {1.5, 0.123456789, 0.7}, {}, {1.23456, 1.23456, 1.23456}}));
}

TEST(Gesture, AFreeMoveIsRoundedToTheMillimetre) {
  Desk desk;
  desk.show(yard(box("crate", "[0.1, 0, 0]", "1")));
  EXPECT_THAT(desk.drag({"crate"}, {Move, Space::World, Vec3(0.2F, 1.23456F, 0)}),
              ElementsAre(Placement{"crate", {0.3, 1.235, 0}}));
}

TEST(Gesture, SeveralObjectsKeepTheirDistancesAsTheLastOneSnaps) {
  Desk desk;
  desk.show(yard(box("a", "[0.1, 0, 0]", "1") + box("b", "[2.3, 0, 0]", "1")));
  EXPECT_THAT(desk.drag({"a", "b"}, {Move, Space::World, Vec3(0.6F, 0, 0), 1}),
              ElementsAre(Placement{"a", {0.8, 0, 0}}, Placement{"b", {3, 0, 0}}));
}

TEST(Gesture, AMoveInATurnedAndScaledGroupIsStatedInThatGroupsFrame) {
  Desk desk;
  desk.show(yard(kTurnedGroup));
  EXPECT_THAT(desk.drag({"jar"}, {Move, Space::World, Vec3(3, 0, 0)}), ElementsAre(Placement{"jar", {1, 0, 1.5}}));
  EXPECT_THAT(desk.drag({"jar"}, {Move, Space::Local, Vec3(0.9F, 0, 0), 1}),
              ElementsAre(Placement{"jar", {1.5, 0, 1.5}}));
}

TEST(Gesture, AChildThatIsSelectedWithItsGroupOnlyRidesAlong) {
  Desk desk;
  desk.show(yard(kTurnedGroup));
  EXPECT_THAT(desk.drag({"shelf", "jar"}, {Move, Space::World, Vec3(0, 1, 0)}),
              ElementsAre(Placement{"shelf", {10, 1, 0}, {0, 90, 0}, {2, 2, 2}}));
  EXPECT_THAT(desk.frame("jar").GetTranslation(), IsAt(Vec3(10, 1, -2)));
}

TEST(Gesture, AnUprightObjectKeepsOneAngleAllTheWayRound) {
  Desk desk;
  desk.show(yard(box("crate", "[1, 2, 3]", "1")));
  for (const double yaw : {45, 90, 135, 180, -135, -90, -45, 0}) {
    EXPECT_THAT(desk.drag({"crate"}, {Rotate, Space::World, Vec3(0, 49, 0), 15}),
                ElementsAre(Placement{"crate", {1, 2, 3}, {0, yaw, 0}}));
  }
}

TEST(Gesture, SeveralObjectsTurnAndScaleAboutTheirMiddle) {
  Desk desk;
  desk.show(yard(box("a", "[4, 0, 0]", "1") + box("b", "[6, 0, 0]", "1")));
  EXPECT_THAT(desk.drag({"a", "b"}, {Rotate, Space::World, Vec3(0, 90, 0)}),
              ElementsAre(Placement{"a", {5, 0, 1}, {0, 90, 0}}, Placement{"b", {5, 0, -1}, {0, 90, 0}}));
  EXPECT_THAT(
      desk.drag({"a", "b"}, {Scale, Space::World, Vec3(2.1F, 1, 1), 0.5F}),
      ElementsAre(Placement{"a", {5, 0, 2}, {0, 90, 0}, {2, 1, 1}}, Placement{"b", {5, 0, -2}, {0, 90, 0}, {2, 1, 1}}));
}

TEST(Gesture, ScalingKeepsAMirrorAndNeverFlattens) {
  Desk desk;
  desk.show(yard(box("crate", "[0, 0, 0]", "[-0.01, 2, 2]")));
  EXPECT_THAT(desk.drag({"crate"}, {Scale, Space::Local, Vec3(1.5F, -3, 1), 0.25F}),
              ElementsAre(Placement{"crate", {}, {}, {-0.015, 0.5, 2}}));
}

TEST(Gesture, ADragThatComesBackOrIsCancelledChangesNothing) {
  Desk desk;
  desk.show(yard(box("crate", "[1, 0, 0]", "1")));
  EditSession& editorEngine = *desk.viewport.edit();
  editorEngine.select({"crate"});
  editorEngine.drag({Move, Space::World, Vec3(5, 0, 0), 1});
  EXPECT_THAT(editorEngine.pivot(Space::World)->position, IsAt(Vec3(6, 0, 0)));
  editorEngine.drag({Move, Space::World, Vec3(0.2F, 0, 0), 1});
  EXPECT_THAT(editorEngine.drop(), IsEmpty());

  editorEngine.drag({Move, Space::World, Vec3(5, 0, 0)});
  editorEngine.cancel_drag();
  EXPECT_THAT(editorEngine.drop(), IsEmpty());
  EXPECT_THAT(desk.frame("crate").GetTranslation(), IsAt(Vec3(1, 0, 0)));
}

TEST(Gesture, ADragGoesOnThroughAnotherCreatorsEdit) {
  Desk desk;
  desk.show(yard(box("crate", "[1, 0, 0]", "1")));
  desk.viewport.edit()->select({"crate"});
  desk.viewport.edit()->drag({Move, Space::World, Vec3(2, 0, 0)});
  desk.show(yard(box("barrel", "[9, 0, 0]", "1") + box("crate", "[1, 0, 0]", "3")));
  EXPECT_THAT(desk.viewport.edit()->drop(), ElementsAre(Placement{"crate", {3, 0, 0}, {}, {3, 3, 3}}));
}

TEST(Regrouping, GivesTidyNumbersUnderAGroupAPointOrNothing) {
  Desk desk;
  desk.show(yard(concat(kTurnedGroup, box("crate", "[10, 4, 2]", "[1, 2, 3]"))));
  const auto under = [&](std::string_view id, Lineage parent) {
    return must(placement_under(desk.lineage(id), parent));
  };
  EXPECT_EQ(under("crate", desk.lineage("shelf")), (Placement{"crate", {-1, 2, 0}, {0, -90, 0}, {0.5, 1, 1.5}}));
  EXPECT_EQ(under("jar", {}), (Placement{"jar", {10, 0, -2}, {0, 90, 0}, {2, 2, 2}}));

  const Triple base = desk.viewport.session()->base_of(Objects{desk.object("crate")});
  EXPECT_EQ(base, (Triple{10, 3, 2}));
  EXPECT_EQ(under("crate", std::array{Placement{.position = base}}), (Placement{"crate", {0, 1, 0}, {}, {1, 2, 3}}));
  EXPECT_THAT(desk.viewport.session()->find(std::vector<std::string>{"ghost"}),
              FailsWith(ErrorCode::NotFound, "ghost"));
}

TEST(Regrouping, WhatWouldBeShearedIsRefusedBothWays) {
  const Placement wall{"wall", {0, 0, 0}, {}, {8, 3, 0.2}};
  const Placement turned{"box", {1, 0, 0}, {0, 30, 0}};
  EXPECT_THAT(placement_under(std::array{turned}, std::array{wall}),
              FailsWith(ErrorCode::Invalid, "the new parent is scaled unevenly"));
  EXPECT_THAT(placement_under(std::array{wall, turned}, {}), FailsWith(ErrorCode::Invalid, "the group that it is in"));
  EXPECT_EQ(must(placement_under(std::array{Placement{"box", {8, 0, 0}, {0, 90, 0}}}, std::array{wall})),
            (Placement{"box", {1, 0, 0}, {0, 90, 0}, {5, 0.3333333, 0.125}}));
  EXPECT_EQ(must(placement_under(std::array{wall, turned}, std::array{wall, Placement{"group"}})), turned);
  EXPECT_THAT(placement_under(std::array{turned}, std::array{Placement{"flat", {}, {}, {1, 0, 1}}}),
              FailsWith(ErrorCode::Invalid, "flat"));
}

TEST(Regrouping, InAndOutAgainGivesTheSameNumbers) {
  Random random(3);
  const auto numbers = [&](uint32_t steps, double step, double least) {
    Triple made;
    for (double& number : made) number = std::round((least + random.below(steps) * step) * 1000) / 1000;
    return made;
  };
  for (int round = 0; round < 500; ++round) {
    const double size = numbers(30, 0.1, 0.3)[0];
    const Placement parent{"parent", numbers(400, 0.05, -10), numbers(11, 15, -75), {size, size, size}};
    const Placement object{"object", numbers(400, 0.05, -10), numbers(11, 15, -75), numbers(30, 0.1, 0.3)};
    const Placement inside = must(placement_under(std::array{object}, std::array{parent}));
    ASSERT_EQ(must(placement_under(std::array{parent, inside}, {})), object) << round;
  }
}

/// Two nested groups that are turned, evenly scaled and perhaps mirrored, with a box in the inner one.
class Nest {
 public:
  explicit Nest(uint64_t seed) : random_(seed) {}

  float number(float low, float high) { return random_.between(low, high); }
  Vec3 vector(float limit) { return {number(-limit, limit), number(-limit, limit), number(-limit, limit)}; }

  Placement group(std::string id) {
    const double size = number(0.5F, 2);
    return {std::move(id), tidy_point(vector(5)), angles(), {random_.one_in(2) ? -size : size, size, size}};
  }

  /// Half are right angles, where Euler angles are at their worst.
  Triple angles() {
    Triple degrees = tidy_point(vector(180));
    for (double& angle : degrees) angle = random_.one_in(2) ? std::round(angle / 90) * 90 : angle;
    return degrees;
  }

  std::string world(const Placement& thing, std::string_view parent) const {
    return yard(entry(outer, "") + entry(inner, R"("parent": "outer",)") +
                entry(thing, concat(R"("shape": "box", "parent": ")", parent, "\",")));
  }

 private:
  static std::string entry(const Placement& placement, std::string_view keys) {
    const auto list = [](const Triple& triple) { return concat("[", triple[0], ",", triple[1], ",", triple[2], "]"); };
    return concat(R"({"id": ")", placement.id, "\",", keys, R"("position":)", list(placement.position),
                  R"(,"rotation":)", list(placement.rotation), R"(,"scale":)", list(placement.scale), "},");
  }

  Random random_;

 public:
  const Placement outer = group("outer");
  const Placement inner = group("inner");
};

/// From the compiler, which shares no code with the layout.
Mat44 compiled_frame(const Desk& desk) {
  const Object& thing = *desk.scene().place().find_object("thing");
  return thing.pose.matrix() * thing.pieces.front().transform;
}

TEST(Gesture, InAnyNestTheCompiledObjectGoesWhereTheGizmoTookIt) {
  for (uint64_t seed = 1; seed <= 150; ++seed) {
    Nest nest(seed);
    Desk desk;
    const Placement thing{"thing", tidy_point(nest.vector(3)), nest.angles(), {1, -2, 0.5}};
    desk.show(nest.world(thing, "inner"));
    const Mat44 before = compiled_frame(desk);

    const auto kind = static_cast<Gesture::Kind>(seed % 3);
    const Space space = kind == Scale || seed % 2 == 0 ? Space::Local : Space::World;
    const Vec3 amount = kind == Scale ? nest.vector(0.5F) + Vec3::sOne() : nest.vector(kind == Move ? 4 : 100);
    const Mat44 changes[] = {Mat44::sTranslation(amount),
                             Mat44::sRotation(amount.Normalized(), JPH::DegreesToRadians(amount.Length())),
                             Mat44::sScale(amount)};
    const Pose pivot = pivot_of(desk.layout(), Objects{desk.object("thing")}, space);
    const Mat44 wanted = pivot.matrix() * changes[seed % 3] * pivot.inverse().matrix() * before;

    desk.show(nest.world(desk.drag({"thing"}, {kind, space, amount}).at(0), "inner"));
    ASSERT_TRUE(compiled_frame(desk).IsClose(wanted, 1e-4F)) << "seed " << seed;

    const Placement lifted = must(placement_under(desk.lineage("thing"), desk.lineage("outer")));
    desk.show(nest.world(lifted, "outer"));
    ASSERT_TRUE(compiled_frame(desk).IsClose(wanted, 2e-4F)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace dw::editor
