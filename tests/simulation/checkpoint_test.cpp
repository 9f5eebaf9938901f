#include "busy_yard.h"
#include "simulation/saves/formats.h"
#include "simulation/saves/solo_save.h"

namespace dw {
namespace {

using testing::IsEmpty;

class Checkpoints : public BusyYard {
 protected:
  static Result<Simulation> restored(const Simulation& simulation, ByteView checkpoint) {
    return restore_checkpoint(checkpoint, reopened(simulation));
  }
  static Simulation restored(const Simulation& simulation) {
    return must(restored(simulation, encode_checkpoint(simulation)));
  }

  static SoloSave save_of(const Simulation& simulation, Bytes checkpoint) {
    return {simulation.content()->document_hash,
            {.whereabouts = whereabouts_of(live(simulation), ada(simulation))},
            encode_state(simulation.saved()),
            std::move(checkpoint)};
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
    Simulation copy = restored(original);
    ASSERT_EQ(state_hash(copy), state_hash(original)) << round;
    play_at_random(original, round, 5);
    play_at_random(copy, round, 5);
    ASSERT_EQ(state_hash(copy), state_hash(original)) << round;
  }
}

TEST_F(Checkpoints, OneDoesNotLoadAgainstOtherContent) {
  const Simulation original = in_full_swing();
  const Simulation fork = must(forked(original, edited("Evening.", "Morning.")));
  EXPECT_THAT(restored(fork, encode_checkpoint(original)), FailsWith(ErrorCode::Incompatible, "another revision"));
  EXPECT_TRUE(restored(fork, encode_checkpoint(fork)));
  EXPECT_FALSE(restored(original, encode_checkpoint(fork)));
}

TEST_F(Checkpoints, NoneHoldsATravelerWhoHasLeft) {
  EXPECT_THAT(restored(alone_in_full_swing()).players(), testing::ElementsAre(testing::Field(&Player::id, kAda)));
}

TEST_F(Checkpoints, APlayerStoredWithoutLocomotionOrEquipmentGainsNone) {
  const Simulation original = in_full_swing();
  const Checkpoint bare{
      original.content()->document_hash,
      {{.id = kBo, .name = "Bo", .whereabouts = {.place = "yard", .position = {9, kFeetOffset + 0.01F, -9}}}}};
  const Simulation copy = must(restored(original, kStoredCheckpoint.write(bare)));
  const Traveler& bo = copy.find_player(kBo)->traveler;
  EXPECT_EQ(gait_speed(bo), 0);
  EXPECT_TRUE(bo.motor.grounded);
  EXPECT_THAT(attachments_of(*copy.content(), copy.state(), kBo), IsEmpty());

  EXPECT_THAT(restored(original, encode(bare, kStoredCheckpoint.identifier, kStoredCheckpoint.format + 1)),
              FailsWith(ErrorCode::Incompatible, "newer"));
}

TEST_F(Checkpoints, ADamagedSaveIsRefusedOrPlayable) {
  const Simulation original = in_full_swing();
  const Bytes whole = encode_solo_save(save_of(original, encode_checkpoint(original)));
  Random random(5);
  int refused = 0;
  constexpr int kRounds = 1500;
  for (int round = 0; round < kRounds; ++round) {
    Bytes bytes = whole;
    bytes[random.below(static_cast<uint32_t>(bytes.size()))] = static_cast<uint8_t>(random.next());
    Result<Simulation> resumed = decode_solo_save(bytes).and_then(
        [&](const SoloSave& save) { return resume_solo(save, original.content(), original.content()); });
    if (resumed) play(*resumed, Input::toward(1, 1), 3);
    refused += resumed ? 0 : 1;
  }
  EXPECT_GT(refused, kRounds / 4);
  EXPECT_LT(refused, kRounds);
}

TEST_F(Checkpoints, ASoloSaveResumesExactlyFromItsCheckpointAlsoOnALaterRevision) {
  const Simulation original = alone_in_full_swing();
  const SoloSave save = must(decode_solo_save(encode_solo_save(save_of(original, encode_checkpoint(original)))));
  EXPECT_EQ(state_hash(must(resume_solo(save, original.content(), original.content()))), state_hash(original));

  const auto head = edited("Evening.", "Morning.");
  EXPECT_EQ(state_hash(must(resume_solo(save, original.content(), head))), state_hash(must(forked(original, head))));
}

TEST_F(Checkpoints, WithoutAUsableOneTheJourneyKeepsItsEquipmentAndFindsTheGround) {
  const Simulation original = alone_in_full_swing();
  ASSERT_FALSE(ada(original).motor.grounded);
  for (const Bytes& checkpoint : {Bytes(), Bytes(64, 7)}) {
    Simulation resumed = must(resume_solo(save_of(original, checkpoint), original.content(), original.content()));
    play(resumed, {}, 60);
    EXPECT_TRUE(ada(resumed).motor.grounded);
    EXPECT_LT(horizontal(where(resumed) - where(original)).Length(), 0.01);
    EXPECT_TRUE(is_carried(*resumed.content(), resumed.state(), kAda, "lamp"));
  }
}

}  // namespace
}  // namespace dw
