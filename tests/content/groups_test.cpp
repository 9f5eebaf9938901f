#include "core/limits.h"
#include "core/random.h"
#include "fixtures.h"

namespace dw {
namespace {

using Groups = Yard;

std::string to_json(Vec3 vector) {
  return concat("[", double{vector.GetX()}, ", ", double{vector.GetY()}, ", ", double{vector.GetZ()}, "]");
}

/// Boxes "0", "1" and so on, each inside the one before.
std::string nest(size_t count, std::string_view keys = "") {
  std::string objects = thing("0", keys);
  for (size_t i = 1; i < count; ++i) objects += thing(concat(i), concat(R"("parent": ")", i - 1, "\",", keys));
  return objects;
}

TEST_F(Groups, AnyNestOfTransformsIsTheirProduct) {
  Random random(1);
  const auto quarters = [&](uint32_t count) { return static_cast<float>(random.below(count)) / 4; };
  const auto factor = [&] { return (0.5F + quarters(6)) * (random.one_in(3) ? -1.F : 1.F); };
  for (int round = 0; round < 100; ++round) {
    std::string objects;
    std::vector<Mat44> products = {Mat44::sIdentity()};
    const bool even = round % 2 == 0;
    // Children sort before their parents.
    for (int id = 4; id > 0; --id) {
      const Vec3 position{quarters(20), quarters(20), quarters(20)};
      const Vec3 degrees{quarters(1440), quarters(1440), quarters(1440)};
      const Vec3 uneven{factor(), factor(), factor()};
      const Vec3 scale = even ? uneven.GetSign() * factor() : uneven;
      objects += concat(R"({"id": ")", id, R"(", "shape": "box", "light": {"offset": [1, 2, 3]}, "position": )",
                        to_json(position), R"(, "rotation": )", to_json(degrees), R"(, "scale": )", to_json(scale),
                        id < 4 ? concat(R"(, "parent": ")", id + 1, "\"") : "", "},");
      products.push_back(products.back() *
                         Transform{position, Quat::sEulerAngles(degrees * (kPi / 180)), scale}.matrix());
    }
    const Place& place = place_with(objects);
    for (size_t depth = 1; depth < products.size(); ++depth) {
      const Object& object = *place.find_object(concat(products.size() - depth));
      const Mat44& own = object.pieces[0].transform;
      ASSERT_TRUE((object.pose.matrix() * own).IsClose(products[depth], 1e-7F)) << objects;
      ASSERT_TRUE(object.pose.to_world(object.light->offset).IsClose(products[depth] * Vec3(1, 2, 3), 1e-6F));
      if (even) ASSERT_TRUE(own.IsClose(Mat44::sScale(own.GetDiagonal3()), 1e-7F)) << "the pose has its axes";
    }
  }
}

TEST_F(Groups, AMirroredDoorOpensAsItsMirrorImage) {
  const auto far_edge_when_open = [&](std::string_view scale) {
    const Place& place = place_with(thing("house", concat(R"("scale": )", scale)) + R"({"id": "gate", "parent": "house",
        "position": [3, 1, 2], "rotation": [0, 20, 0], "shape": "box", "scale": [2, 2, 0.1],
        "door": {"hinge": [-1, 0, 0], "swing": 70, "slide": [0.25, 0.5, 0]}})");
    const Door& door = place.all<Door>().at(0);
    const Object& object = place.objects[door.object];
    const Vec3 edge = object.pieces[0].transform * Vec3(0.5F, 0.5F, 0);
    return object.pose.to_world(door.hinge + yaw_rotation(door.swing) * (edge - door.hinge) + door.slide);
  };
  const Vec3 plain = far_edge_when_open("1");
  for (const Vec3 scale : {Vec3(-1, 1, 1), Vec3(1, -1, 1), Vec3(2, 2, -2), Vec3(-1, 1, -1), Vec3(-3, -3, -3)}) {
    EXPECT_TRUE(far_edge_when_open(to_json(scale)).IsClose(plain * scale, 1e-8F)) << to_json(scale);
  }
}

TEST_F(Groups, DescendantsAreSolidAsPartOfTheirPlatform) {
  const Place& place = place_with(concat(
      R"({"id": "lift", "position": [10, 0, 0], "rotation": [0, 90, 0], "shape": "box", )", kLiftRole, "},",
      R"({"id": "arm", "parent": "lift", "position": [0, 5, 0], "animation": {"spin": [0, 9, 0]}, "visible": false},
         {"id": "hook", "parent": "arm", "position": [3, 0, 0], "shape": "box"},
         {"id": "ring", "parent": "hook", "position": [0, 1, 0], "pickup": {"name": "ring"}})"));
  const auto carrier_of = [&](std::string_view id) { return place.objects[place.find_object(id)->carrier.value()].id; };
  EXPECT_FALSE(place.find_object("lift")->carrier);
  EXPECT_EQ(carrier_of("arm"), "lift");
  EXPECT_EQ(carrier_of("ring"), "arm");
  EXPECT_FALSE(place.find_object("ring")->visible);
  EXPECT_THAT(place.find_object("ring")->pose.position, IsAt(10, 6, -3));

  const Solid& solid = place.all<Platform>().at(0).solid;
  EXPECT_FALSE(deepest_overlap({.fixed = place.collision.get()}, {.radius = 0.1F}, Vec3(10, 5, -3)));
  const auto overlap = deepest_overlap({.fixed = solid.colliders.get()}, {.radius = 0.1F}, Vec3(3, 5, 0));
  EXPECT_EQ(place.objects[overlap.value().object].id, "hook");
  EXPECT_NEAR(solid.radius, Vec3(3.5F, 5.5F, 0.5F).Length(), 1e-4);
}

TEST_F(Groups, WhatCannotBeNestedIsRefused) {
  expect_fault(thing("a", R"("parent": "flor")"),
               R"([1].parent: unknown object in this place "flor"; did you mean "floor"?)");
  expect_fault(thing("a", R"("parent": "a")"), R"(objects[1].parent: puts "a" inside itself)");
  expect_fault(thing("a", R"("parent": "b")") + thing("b", R"("parent": "c")") + thing("c", R"("parent": "b")"),
               R"(objects[2].parent: puts "b" inside itself)");
  expect_fault(equipment("lamp") + thing("a", R"("parent": "lamp")"), R"("lamp" cannot be a parent)");
  for (const std::string_view outer :
       {kLiftRole, std::string_view(R"("door": {})"), std::string_view(R"("animation": {})")}) {
    const std::string groups = thing("outer", outer) + thing("inner", R"("parent": "outer")");
    expect_fault(groups + thing("a", R"("parent": "inner", "door": {})"), "[3].parent: a door cannot be inside");
    expect_fault(groups + thing("a", concat(R"("parent": "inner", )", kLiftRole)), "a platform cannot be inside");
    expect_fault(groups + thing("a", R"("parent": "inner", "shape": "box", "prop": {"name": "a"})"),
                 "a prop cannot be");
  }
}

TEST_F(Groups, NestsStayWithinTheLimits) {
  EXPECT_EQ(place_with(nest(kMaxGroupDepth + 1)).objects.size(), kMaxGroupDepth + 2);
  expect_fault(nest(kMaxGroupDepth + 2), "objects[18].parent: groups nest at most 16 deep");
  expect_fault(nest(16, R"("shape": "box", "scale": 8000)"), "objects[2].scale: with its groups' scale, must be from");
  expect_fault(nest(16, R"("shape": "box", "scale": [1, 0.001, 1])"), "objects[2].scale: with its groups' scale");
  expect_fault(R"({"id": "a", "parent": "floor", "position": [90, 0, 0]})",
               "position: its groups put it more than 8000 m");
}

}  // namespace
}  // namespace dw
