// Real files, of each kind of rig.

#include "animation/clips/clip_sampler.h"
#include "animation/humanoid/shared_clips.h"
#include "import/models/import.h"
#include "support/sample_models.h"
#include "troupe.h"

namespace dw {
namespace {

Model load(std::string_view file) {
  return must(import_whole_model(must(pack_file(AssetKind::Model, shared_folder() / file)), Age::New)).model;
}

struct Rigged {
  const char* file;
  /// How the names of those nodes end.
  const char* hips;
  const char* left_hand;
  const char* right_foot;
};

constexpr Rigged kRigged[] = {
    {"art/vrm/Crimsom-vrm0.vrm", "mixamorig:Hips", "mixamorig:LeftHand", "mixamorig:RightFoot"},
    {"art/vrm/debug_robot-vrm1.vrm", "hips", "hand.L", "foot.R"},
    {"art/humanoid/AIAN_F_1_Casual.glb", "Hips", "LeftHand", "RightFoot"},
    {"gltf/kaykit/Knight.glb", "hips", "hand.l", "foot.r"},
    {"gltf/khronos/RiggedFigure.glb", "torso_joint_1", "arm_joint_L_3", "leg_joint_R_3"},
};

TEST(Humanoids, BonesAreFoundAndTheSharedClipsDriveThem) {
  DW_NEEDS_SAMPLE_MODELS();
  for (const auto& [file, hips, left_hand, right_foot] : kRigged) {
    SCOPED_TRACE(file);
    const auto asset = std::make_shared<ModelAsset>();
    asset->model = load(file);
    const Model& model = asset->model;
    AssetCache cache;
    const std::shared_ptr<const Skeleton> skeleton = Skeleton::obtain(asset, cache);
    const Humanoid body = must(skeleton->humanoid);
    const auto name_of = [&](size_t which) { return model.nodes[body.node(which)].name; };
    EXPECT_THAT(name_of(bone(Bone::Hips)), testing::EndsWith(hips));
    EXPECT_THAT(name_of(bone(Bone::Hand)), testing::EndsWith(left_hand));
    EXPECT_THAT(name_of(bone(Bone::Foot, Side::Right)), testing::EndsWith(right_foot));

    const auto at = [&](std::string_view name, float share, Bone which, Side side) {
      const Clip clip = ClipRef::shared(name).fit_to(*skeleton, 1).value();
      const Mat44 frame = clip_pose(model, clip, share * clip.duration)[body.node(bone(which, side))];
      return body.facing().Conjugated() * frame.GetTranslation();
    };
    for (const Side side : kBothSides) {
      const Vec3 shoulder = body.position(bone(Bone::UpperArm, side));
      const float arm = (body.position(bone(Bone::Hand, side)) - shoulder).Length();
      EXPECT_LT(at("idle", 0, Bone::Hand, side).GetY(), shoulder.GetY() - 0.6F * arm);
      EXPECT_GT(at("cheer", 0.2F, Bone::Hand, side).GetY(), shoulder.GetY() + 0.6F * arm);
      EXPECT_NEAR(at("idle", 0, Bone::Foot, side).GetY(), body.position(bone(Bone::Foot, side)).GetY(), 0.01);
      EXPECT_GT(at("sit", 0, Bone::LowerLeg, side).GetZ(), 0.25F * body.leg_length());
    }
  }
}

TEST(Humanoids, WhatIsNoneSaysWhy) {
  DW_NEEDS_SAMPLE_MODELS();
  for (const auto& [file, cause] :
       {std::pair("gltf/khronos/Fox.glb", "upright"), {"gltf/kenney/character.glb", "bone"}}) {
    const Model model = load(file);
    EXPECT_THAT(Humanoid::of(model, model.anatomy.bones), FailsWith(ErrorCode::Invalid, cause)) << file;
  }
}

using Borrowing = Troupe;

TEST_F(Borrowing, EachRealHumanoidIsACompleteTravelerAsItIs) {
  DW_NEEDS_SAMPLE_MODELS();
  for (const Rigged& rigged : kRigged) {
    body = load(rigged.file);
    SimulatedPlayer& ada = open({});
    ada.client.set_input({.jump = true});
    ada.client.set_input({});
    EXPECT_THAT(states_over(ada, 1500), testing::Contains("land+free")) << rigged.file;
    EXPECT_GT(frame_of(ada).palette()->size(), 0U) << rigged.file;
  }
}

TEST_F(Borrowing, AKnightsClipsAndAVrmaPlayOnAnotherBodyWhoseBonesWereCorrected) {
  DW_NEEDS_SAMPLE_MODELS();
  const std::vector<int32_t> bones = body.anatomy.bones;
  body.anatomy.bones[bone(Bone::Head)] = kNone;
  EXPECT_THAT(compile({}), FailsWith(ErrorCode::Invalid, "it has no bone \"head\""));

  tall = load("gltf/kaykit/Knight.glb");
  small = load("art/vrm/test.vrma");
  SimulatedPlayer& ada = open({.extra = R"("cues": [{"id": "lie", "model": "tall", "clip": "Lie_Idle", "loop": true},
                                                    {"id": "reach", "model": "short"}],
                                           "emotes": [{"cue": "lie"}, {"cue": "reach"}])",
                               .traveler = R"("bones": {"head": "head"}, "clips": {"model": "tall", "idle": "Idle"})"});
  body.anatomy.bones = bones;
  EXPECT_GT(seen_by(ada, Bone::Head).GetY(), 1.3F);
  EXPECT_LT(seen_by(ada, Bone::Hand).GetY(), 1.2F);
  ada.client.emote("lie");
  play(1000);
  EXPECT_NEAR(seen_by(ada, Bone::Head).GetY(), seen_by(ada, Bone::Hips).GetY(), 0.25);
  ada.client.emote("reach");
  play(400);
  EXPECT_NEAR(seen_by(ada, Bone::Hand).GetY(), 1.39, 0.05);
}

}  // namespace
}  // namespace dw
