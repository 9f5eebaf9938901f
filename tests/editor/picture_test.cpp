#include "desk.h"
#include "editor/scene/thumbnail.h"
#include "presentation/frame_generated.h"
#include "presentation/scene/budgets.h"
#include "support/skeletons.h"

namespace dw::editor {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

const view::Frame& frame_of(ByteView bytes) { return *flatbuffers::GetRoot<view::Frame>(bytes.data()); }
Vec3 vector_of(const view::Vec3& vector) { return {vector.x(), vector.y(), vector.z()}; }

Mat44 matrix_of(const view::Frame& frame, uint32_t instance) {
  Mat44 matrix = Mat44::sIdentity();
  for (uint32_t cell = 0; cell < 12; ++cell) matrix(cell / 4, cell % 4) = frame.instances()->Get(16 * instance + cell);
  return matrix;
}

AABox bounds_in(const LineList& lines, Color color) {
  AABox bounds;
  for (size_t line = 0; line < lines.colors().size(); ++line) {
    if (lines.colors()[line] == color) bounds.Encapsulate(bounds_around(lines.ends().subspan(2 * line, 2)));
  }
  return bounds;
}

TEST(Verdict, NamesTheFieldAndKeepsTheLastGoodWorld) {
  Desk desk;
  desk.show(yard(box("crate", "[1, 0, 0]", "1")));
  desk.drag({"crate"}, {.amount = Vec3(9000, 0, 0)});
  const Fault fault = desk.judge(yard(box("crate", "[9001, 0, 0]", "1"))).value();
  EXPECT_EQ(fault.path, (decltype(fault.path){"places", 0U, "objects", 1U, "position", 0U}));
  EXPECT_THAT(fault.cause, testing::StartsWith("expected a number from"));
  EXPECT_THAT(desk.frame("crate").GetTranslation(), IsAt(Vec3(1, 0, 0)));
  EXPECT_THAT(desk.viewport.stage(), IsEmpty());

  EXPECT_THAT(desk.judge("[]")->path, IsEmpty());
  EXPECT_THAT(desk.judge(yard("", R"("titel": "a: b")"))->path, IsEmpty());
}

TEST(Verdict, PutsAPassedBudgetAtItsPlace) {
  std::string lamps;
  for (size_t lamp = 0; lamp <= kMaxSceneLights; ++lamp) {
    lamps += concat(R"({"id": "lamp)", lamp, R"(", "dynamic": true, "light": {}},)");
  }
  const Fault fault = Desk().judge(yard(lamps)).value();
  EXPECT_EQ(fault.path, (decltype(fault.path){"places", "yard"}));
  EXPECT_THAT(fault.cause, HasSubstr("4097 lights"));
}

TEST(Verdict, AModelIsAskedForUntilItComesAndThenKept) {
  Desk desk;
  const std::string models = Desk().upload("sail", sail());
  const Fault fault = desk.judge(yard("", models)).value();
  EXPECT_EQ(fault.path, (decltype(fault.path){"models", 0U}));
  EXPECT_THAT(fault.cause, HasSubstr("not uploaded"));

  desk.upload("sail", sail());
  desk.show(yard("", models));
  desk.show(yard(box("crate", "[0, 0, 0]", "1"), models));
  EXPECT_EQ(desk.downloads, 2U);
}

TEST(ScenePreview, AStreamOfEditsStagesOneSceneAtATimeAndEndsOnTheLast) {
  Desk desk;
  ASSERT_FALSE(desk.judge(yard()));
  EXPECT_FALSE(desk.viewport.stage().empty());
  for (const char* id : {"a", "b"}) {
    ASSERT_FALSE(desk.judge(yard(box(id, "[0, 0, 0]", "1"))));
    EXPECT_THAT(desk.viewport.stage(), IsEmpty());
  }
  EXPECT_TRUE(desk.viewport.finish_staging(1, true));
  EXPECT_FALSE(desk.viewport.stage().empty());
  EXPECT_FALSE(desk.viewport.finish_staging(2, false));
  EXPECT_THAT(desk.viewport.stage(), IsEmpty()) << "a refused scene is not offered again";
  EXPECT_EQ(frame_of(desk.picture().frame).generation(), 1U);
}

TEST(ScenePreview, ADraggedGroupsDoorLightAndOutlineFollowWithNoNewScene) {
  Desk desk;
  desk.show(yard(R"({"id": "hut", "position": [0, 0, 0]},
      {"id": "door", "parent": "hut", "shape": "cone", "position": [1, 1, 0], "light": {}, "door": {"open": true}},)"));
  const auto door_in = [](const Picture& picture) {
    const view::Frame& frame = frame_of(picture.frame);
    // The figures' cone is the first batch.
    const view::Draw& draw =
        **std::find_if(frame.draws()->begin(), frame.draws()->end(), [](auto* each) { return each->source() == 0; });
    return matrix_of(frame, draw.first()).GetTranslation();
  };

  desk.viewport.edit()->select({"hut"});
  desk.viewport.edit()->drag({.amount = Vec3(0, 2, 0)});
  const Picture dragged = desk.picture();
  EXPECT_THAT(door_in(dragged), IsAt(Vec3(1, 3, 0)));
  EXPECT_THAT(vector_of(frame_of(dragged.frame).lights()->Get(0)->position()), IsAt(Vec3(1, 3, 0)));
  EXPECT_FLOAT_EQ(bounds_around(*dragged.silhouette).mMax.GetY(), 3.5F);

  desk.viewport.edit()->cancel_drag();
  EXPECT_THAT(door_in(desk.picture()), IsAt(Vec3(1, 1, 0)));
  EXPECT_THAT(desk.viewport.stage(), IsEmpty());
}

TEST(ScenePreview, AVisitorPolledTenTimesASecondGlidesUnderItsNameThroughAnEdit) {
  Desk desk;
  desk.show(yard());
  std::vector<float> xs;
  for (int ms = 0; ms < 2000; ms += 20) {
    if (ms == 1500) desk.show(yard(box("crate", "[9, 0, 0]", "1")));
    const ListedTraveler ada{.id = PlayerId{7}, .name = "Ada", .feet = {static_cast<float>(ms) / 1000, 0, 0}};
    if (ms % 100 == 0) must(desk.viewport.preview().show_travelers({&ada, 1}, ms));
    const auto& plates = *frame_of(desk.picture({}, ms).frame).nameplates();
    ASSERT_EQ(plates.size(), 1U);
    EXPECT_EQ(plates[0]->name()->str(), "Ada");
    if (ms >= 1000) xs.push_back(plates[0]->x());
  }
  const float mean_step = (xs.back() - xs.front()) / static_cast<float>(xs.size() - 1);
  EXPECT_GT(mean_step, 0);
  for (size_t step = 1; step < xs.size(); ++step) EXPECT_NEAR(xs[step] - xs[step - 1], mean_step, mean_step / 4);

  must(desk.viewport.preview().show_travelers({}, 2000));
  EXPECT_EQ(frame_of(desk.picture({}, 2000).frame).nameplates()->size(), 0U);
}

TEST(Overlays, EachShowsItsOwnThingsWhereTheyAre) {
  Desk desk;
  desk.show(yard(R"(
      {"id": "mist", "shape": "box", "position": [0, 30, 0], "collision": "none"},
      {"id": "door", "shape": "box", "position": [10, 1, 0], "scale": [2, 2, 0.2],
       "door": {"hinge": [-1, 0, 0], "reach": 3}},
      {"id": "plate", "position": [0, 1, 5], "scale": 2, "trigger": {"size": [1, 1, 3]}},
      {"id": "gate", "position": [0, 1, -5], "portal": {"place": "yard"}},)"));
  const LineList collision = *desk.picture({.collision = true}).overlays;
  EXPECT_THAT(bounds_in(collision, kFixedColor), Spans(Vec3(-50, -1, -50), Vec3(50, 0, 50)));
  EXPECT_THAT(bounds_in(collision, kMovingColor), Spans(Vec3(9, 0, -0.1F), Vec3(11, 2, 0.1F)));
  EXPECT_FALSE(bounds_in(collision, kReachColor).IsValid());
  EXPECT_FALSE(desk.picture({.collision = true}).overlays) << "nothing has changed";

  const LineList reach = *desk.picture({.reach = true}).overlays;
  EXPECT_THAT(bounds_in(reach, kReachColor), Spans(Vec3(7, -2, -3), Vec3(13, 4, 3)));
  EXPECT_THAT(bounds_in(reach, kTriggerColor), Spans(Vec3(-1, 0, 2), Vec3(1, 2, 8)));
  EXPECT_THAT(bounds_in(reach, kPortalColor), Spans(Vec3(-0.5F, 0.5F, -5.5F), Vec3(0.5F, 1.5F, -4.5F)));

  // The door stands open along -Z from its hinge, and an arrow leads there from its middle.
  const LineList routes = *desk.picture({.routes = true}).overlays;
  EXPECT_THAT(bounds_in(routes, kRouteColor), Spans(Vec3(8.9F, 0, -2), Vec3(10, 2, 0)));
}

TEST(Overlays, ASelectedPlatformsStopsFollowItsDrag) {
  Desk desk;
  desk.show(yard(kFerryUnderSpawn));
  desk.drag({"ferry"}, {.amount = Vec3(0, 0, 20)});
  const AABox route = bounds_in(*desk.picture().guides, kRouteColor);
  EXPECT_THAT(horizontal(route.mMin), IsAt(Vec3(-6, 0, 14)));
  EXPECT_THAT(horizontal(route.mMax), IsAt(Vec3(14, 0, 26)));
}

TEST(Overlays, TooMuchCollisionIsDrawnAroundTheFocusAndFollowsIt) {
  std::string balls;
  for (int ball = 0; ball < 400; ++ball) {
    balls += concat(R"({"id": "ball)", ball, R"(", "shape": "sphere", "position": [)", 10 * ball, ", 1, 0]},");
  }
  Desk desk;
  desk.show(yard(balls));
  EXPECT_LT(bounds_in(*desk.picture({.collision = true}).overlays, kFixedColor).mMax.GetX(), 3000);
  desk.camera.focus = Vec3(3990, 0, 0);
  const AABox far_end = bounds_in(desk.picture({.collision = true}).overlays.value(), kFixedColor);
  EXPECT_GT(far_end.mMin.GetX(), 1000);
  EXPECT_GT(far_end.mMax.GetX(), 3990);
}

TEST(Thumbnail, AModelOfAnySizeAndPlaceFillsThePicture) {
  for (const float size : {0.001F, 1000.0F}) {
    Model model = sail();
    model.nodes[0].rest = {.translation = Vec3(5 * size, 0, 0), .scale = Vec3::sReplicate(size)};
    model.bounds = model.bounds.Transformed(model.nodes[0].rest.matrix());
    for (Float3& corner : model.collision_positions) corner = to_float3(model.nodes[0].rest.matrix() * Vec3(corner));

    const Thumbnail portrait = must(portray(AssetKind::Model, {}, encode_model(model)));
    const view::Camera& camera = *frame_of(portrait.frame).camera();
    const Projection project({vector_of(camera.position()), vector_of(camera.focus()), camera.vertical_fov_degrees()});
    const Mat44 drawn = matrix_of(frame_of(portrait.frame), 0);
    float farthest = 0;
    for (const Float3& corner : sail().collision_positions) {
      const Pixel pixel = project(drawn * Vec3(corner)).value();
      farthest = std::max({farthest, std::abs(pixel.x - 0.5F), std::abs(pixel.y - 0.5F)});
    }
    EXPECT_NEAR(farthest, 0.45F, 0.02F) << size;
  }
  EXPECT_THAT(portray(AssetKind::Model, {}, encode_model({})), FailsWith(ErrorCode::Invalid, "nothing to draw"));
}

}  // namespace
}  // namespace dw::editor
