#include <fstream>

#include "simulation/saves/formats.h"
#include "simulation/saves/solo_save.h"
#include "support/repository.h"
#include "yard.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Saves, RoundTripAndRefuseDamage) {
  SavedState saved{.tick = uint64_t{1} << 40};
  put_row(saved.state, of_object("lamp"), ItemState{kAda});
  put_row(saved.state, of_player(kAda), Loadout{{"lamp"}});
  const Journey journey{"Zoë", 2, Whereabouts{"yard", {1, 2, 3}, 0.5F, BodyKey{9}, {4, 5, 6}}, {IntentId{~0ULL}}};
  EXPECT_EQ(must(decode_state(encode_state(saved))), saved);
  EXPECT_EQ(must(decode_journey(encode_journey(journey))), journey);
  EXPECT_EQ(must(decode_journey(encode_journey({}))), Journey());

  const auto is_damaged = FailsWith(ErrorCode::Corrupt, "damaged");
  EXPECT_THAT(decode_journey(encode_state(saved).header), is_damaged);
  EXPECT_THAT(decode_state(encode_state({.tick = UINT64_MAX})), is_damaged);
  EXPECT_THAT(decode_state({.records = encode_state(saved).records}), is_damaged);
  EXPECT_THAT(decode_journey(encode_journey({.whereabouts = Whereabouts{.yaw = NAN}})), is_damaged);
}

/// The release that brought format 1 wrote these, of a yard with one of everything. Never write them again.
class Format1 : public Yard {
 protected:
  static Bytes file(std::string_view name) {
    std::ifstream in(in_repository("tests/simulation/released") / name, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
  }

  void expect_whole_story(const Simulation& simulation) const {
    const State& state = simulation.state();
    EXPECT_EQ(simulation.tick(), 94U);
    EXPECT_TRUE(is_set(state, "lit") && is_on(*world, state, "gate") && is_spent(state, "lever", "first"));
    EXPECT_THAT(std::ranges::to<std::vector>(state.items_held_by(kAda)), ElementsAre("coin", "lamp"));
    EXPECT_THAT(attachments_of(*world, state, kAda), ElementsAre("lamp"));
    EXPECT_THAT(prop_held_by(state, kAda), testing::Pointee(std::string("crate")));
    EXPECT_EQ(state.find<Occupied>(of_object("plate"))->cause.player, kAda);
    EXPECT_EQ(live(simulation).npcs()[0].listeners, std::vector{kAda});
    ASSERT_EQ(live(simulation).spawned_bodies().size(), 1U);
    EXPECT_EQ(live(simulation).spawned_bodies()[0].rest.position, Vec3(-6, 0.1F, 4));
    EXPECT_NEAR(position_of(simulation, "gate").GetY(), 2, 0.5) << "it is half open";
  }

  /// Runs until all that was scheduled has happened.
  static void expect_delayed_effects(Simulation& simulation) {
    play(simulation, {}, 9000);
    EXPECT_THAT(said, ElementsAre("Clunk"));
    EXPECT_FALSE(is_on(*simulation.content(), simulation.state(), "gate"));
    ASSERT_EQ(live(simulation).spawned_bodies().size(), 2U);
    const Pose raft = live(simulation).spawned_bodies()[1].rest;
    EXPECT_EQ(raft.position, Vec3(4, 0.5F, -3));
    EXPECT_TRUE(raft.rotation.IsClose(yaw_rotation(kPi / 2), 1e-8F));
    EXPECT_THAT(simulation.state().all<Scheduled>(), IsEmpty());
  }

  const std::shared_ptr<const Content> world = must(shelf.content(as_text(file("world.json"))));
};

TEST_F(Format1, ARoomsStateOpensWholeAndStaysSoInTheNewFormat) {
  const StoredState stored{file("shared-state-1.bin")};
  ASSERT_TRUE(is_all_in_header(stored));
  Simulation simulation = reopened(Simulation(world, must(decode_state(stored))));
  expect_whole_story(simulation);
  EXPECT_EQ(prop_position(simulation, "crate"), Vec3(3, 0.25F, -4));
  put(simulation, kAda, 30, 30);
  expect_delayed_effects(simulation);
}

TEST_F(Format1, ASoloSaveOpensWholeAndInMidJump) {
  const SoloSave save = must(decode_solo_save(file("solo-save-1.bin")));
  EXPECT_EQ(must(decode_solo_save(encode_solo_save(save))), save);
  EXPECT_EQ(std::tuple(save.document, save.journey.name, save.journey.coat),
            std::tuple(world->document_hash, "Ada", 2));
  EXPECT_THAT(save.journey.receipts, ElementsAre(IntentId{5}, IntentId{~0ULL}));

  Simulation simulation = must(resume_solo(save, world, world));
  expect_whole_story(simulation);
  EXPECT_EQ(ada(simulation).motor.position, Float3(0, 1.79266608F, -0.223000035F));
  EXPECT_EQ(ada(simulation).motor.velocity, Float3(0, -1.66000199F, 0));
  expect_delayed_effects(simulation);
}

TEST_F(Format1, ASoloSaveWithoutEquippedCarriesNothingAndOneThatCarriesWhatItLacksIsRefused) {
  struct Save {
    std::string document;
    Bytes journey;
    Bytes shared;
  };
  const auto opened_with = [&](std::optional<std::vector<std::string>> equipped) {
    Save save = must(kStoredSoloSave.read<Save>(file("solo-save-1.bin")));
    save.journey = encode_journey({.equipped = std::move(equipped)});
    return decode_solo_save(encode(save, kStoredSoloSave.identifier, 1));
  };
  const State state = must(decode_state(must(opened_with(std::nullopt)).state)).state;
  EXPECT_EQ(holder_of(state, "lamp"), kAda);
  EXPECT_THAT(state.all<Loadout>(), IsEmpty());
  EXPECT_THAT(opened_with({{"sword"}}), FailsWith(ErrorCode::Corrupt, "damaged"));
}

}  // namespace
}  // namespace dw
