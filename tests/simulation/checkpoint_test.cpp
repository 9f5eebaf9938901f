#include "simulation/checkpoint.h"

#include "busy_yard.h"
#include "simulation/save_format.h"
#include "simulation/solo_save.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Optional;

class Checkpoints : public BusyYard {
 protected:
  /// One whose only traveler has none of the optional components.
  static Bytes with_bare_actor(const Simulation& simulation, uint16_t version) {
    flatbuffers::FlatBufferBuilder out;
    const auto name = out.CreateString("Bo");
    const auto whereabouts = write_whereabouts(out, {.place = "yard", .position = {9, kFeetOffset + 0.01F, -9}});
    const auto actors =
        out.CreateVector({stored::CreateActor(out, version, std::to_underlying(kBo), name, whereabouts)});
    const auto document = out.CreateString(simulation.content()->document_hash.hex());
    const auto shared = out.CreateVector(encode_shared_state(simulation.shared()));
    return finish(out, stored::CreateCheckpoint(out, kSaveFormat, document, shared, actors), "DWCP");
  }

  static SoloSave save_of(const Simulation& simulation, Bytes checkpoint) {
    return SoloSave::of(simulation.content()->document_hash,
                        {.whereabouts = whereabouts_of(live(simulation), ada(simulation))}, simulation.shared(),
                        std::move(checkpoint));
  }

  Simulation alone_in_full_swing() {
    Simulation simulation = in_full_swing();
    simulation.leave(kBo);
    return simulation;
  }
};

TEST_F(Checkpoints, PlayContinuesBitForBitFromAnyTick) {
  Simulation original = in_full_swing();
  for (uint64_t round = 1; round <= 25; ++round) {
    Simulation restored = must(restore_checkpoint(must(encode_checkpoint(original)), original.content()));
    ASSERT_EQ(restored.state_hash(), original.state_hash()) << round;
    play_at_random(original, round, 5);
    play_at_random(restored, round, 5);
    ASSERT_EQ(restored.state_hash(), original.state_hash()) << round;
  }
}

TEST_F(Checkpoints, ATriggerThatHasYetToRunIsKept) {
  Simulation original = with_ada(must(shelf.content(busy_text())));
  original.advance_tick();
  original.step(kAda, {}, original.tick());
  ASSERT_EQ(original.cues().size(), 1U);
  EXPECT_EQ(must(restore_checkpoint(must(encode_checkpoint(original)), original.content())).cues(), original.cues());
}

TEST_F(Checkpoints, OneDoesNotLoadAgainstOtherContent) {
  const Simulation original = in_full_swing();
  const auto next = edited("Evening.", "Morning.");
  EXPECT_THAT(restore_checkpoint(must(encode_checkpoint(original)), next),
              FailsWith(ErrorCode::Incompatible, "another revision"));
  const Bytes of_fork = must(encode_checkpoint(must(forked(original, next))));
  EXPECT_TRUE(restore_checkpoint(of_fork, next));
  EXPECT_FALSE(restore_checkpoint(of_fork, original.content()));
}

TEST_F(Checkpoints, NoneHoldsATravelerWhoHasLeft) {
  const Simulation original = alone_in_full_swing();
  const Simulation restored = must(restore_checkpoint(must(encode_checkpoint(original)), original.content()));
  ASSERT_EQ(restored.visitors().size(), 1U);
  EXPECT_EQ(restored.visitors()[0].id, kAda);
}

TEST_F(Checkpoints, OneThatWouldBeTooLargeIsRefused) {
  Simulation crowded = with_ada();
  Visitor visitor = crowded.visitors()[0];
  visitor.triggers = {std::string(kMaxCheckpointBytes, 'x')};
  crowded.enter(visitor);
  EXPECT_THAT(encode_checkpoint(crowded), FailsWith(ErrorCode::Limit, "at most 1048576 bytes"));
}

TEST_F(Checkpoints, AnActorStoredWithoutLocomotionOrEquipmentGainsNone) {
  const Simulation original = in_full_swing();
  const Simulation restored = must(restore_checkpoint(with_bare_actor(original, kActorVersion), original.content()));
  const Traveler& bo = restored.find_visitor(kBo)->traveler;
  EXPECT_EQ(gait_speed(bo), 0);
  EXPECT_TRUE(bo.motor.grounded);
  EXPECT_THAT(restored.story().belongings.attachments_of(*restored.content(), kBo), IsEmpty());

  EXPECT_THAT(restore_checkpoint(with_bare_actor(original, kActorVersion + 1), original.content()),
              FailsWith(ErrorCode::Incompatible, "newer"));
}

TEST_F(Checkpoints, ADamagedOneIsRefusedOrPlayable) {
  const Simulation original = in_full_swing();
  const Bytes whole = must(encode_checkpoint(original));
  Random random(5);
  int refused = 0;
  constexpr int kRounds = 1500;
  for (int round = 0; round < kRounds; ++round) {
    Bytes bytes = whole;
    bytes[random.below(static_cast<uint32_t>(bytes.size()))] = static_cast<uint8_t>(random.next());
    Result<Simulation> restored = restore_checkpoint(bytes, original.content());
    if (restored) play(*restored, Input::toward(1, 1), 3);
    refused += restored ? 0 : 1;
  }
  EXPECT_GT(refused, kRounds / 4);
  EXPECT_LT(refused, kRounds);
}

TEST_F(Checkpoints, ASoloSaveResumesExactlyFromItsCheckpointAlsoOnALaterRevision) {
  const Simulation original = alone_in_full_swing();
  const SoloSave save = must(decode_solo_save(encode_solo_save(save_of(original, must(encode_checkpoint(original))))));
  EXPECT_EQ(must(resume_solo(save, original.content(), original.content())).state_hash(), original.state_hash());

  const auto head = edited("Evening.", "Morning.");
  EXPECT_EQ(must(resume_solo(save, original.content(), head)).state_hash(), must(forked(original, head)).state_hash());
}

TEST_F(Checkpoints, WithoutAUsableOneTheJourneyKeepsItsEquipmentAndFindsTheGround) {
  const Simulation original = alone_in_full_swing();
  ASSERT_FALSE(ada(original).motor.grounded);
  for (const Bytes& checkpoint : {Bytes(), Bytes(64, 7)}) {
    const SoloSave save = save_of(original, checkpoint);
    EXPECT_THAT(save.journey.equipped, Optional(ElementsAre("lamp")));
    Simulation resumed = must(resume_solo(save, original.content(), original.content()));
    play(resumed, {}, 60);
    EXPECT_TRUE(ada(resumed).motor.grounded);
    EXPECT_LT(horizontal(where(resumed) - where(original)).Length(), 0.01);
    EXPECT_TRUE(resumed.story().belongings.is_equipped(kAda, "lamp"));
  }
}

TEST_F(Checkpoints, AJourneyWithoutEquippedCarriesNothingAndOneThatCarriesWhatItLacksIsRefused) {
  const Simulation original = alone_in_full_swing();
  SoloSave save = save_of(original, {});
  save.journey.equipped.reset();
  const Simulation resumed = must(resume_solo(save, original.content(), original.content()));
  EXPECT_EQ(resumed.story().belongings.owner_of("lamp"), kAda);
  EXPECT_THAT(resumed.story().belongings.loadouts, IsEmpty());

  for (const char* item : {"coin", "sword"}) {
    save.journey.equipped = {{item}};
    EXPECT_FALSE(resume_solo(save, original.content(), original.content())) << item;
  }
}

}  // namespace
}  // namespace dw
