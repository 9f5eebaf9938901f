#include "theatre.h"

namespace dw {
namespace {

constexpr std::string_view kCrate =
    R"({"id": "crate", "shape": "sphere", "position": [1, 0.25, -1.5], "scale": 0.5, "prop": {"name": "crate"}},)";

/// The crate is the last moving instance.
class Props : public Theatre {
 protected:
  Props() { open(yard(kCrate, column_rig(""))); }

  size_t crate() { return moving().size() - 1; }
  Vec3 position() { return position_of_instance(crate()); }

  static PropState state_at(Tick tick, const Pose& pose, bool asleep = false, BodyKey support = {}) {
    return {.id = "crate", .place = "yard", .placement = Placement::of(pose, support), .asleep = asleep, .tick = tick};
  }

  void hand_to(PlayerId holder) {
    put_row(rows, of_object("crate"), Handling{.place = "yard", .holder = holder});
    play();
  }

  /// Steps, while states that are 6 ticks old arrive. Gives the shortest and the longest move.
  template <class Path>
  std::pair<float, float> follow(int ticks, Path path, Tick spacing = 3) {
    std::vector<float> moves;
    while (ticks-- > 0) {
      const Vec3 before = position();
      if (own.tick % spacing == 0) live->update(state_at(own.tick - 6, path(static_cast<float>(own.tick - 6) / 60)));
      step();
      moves.push_back((position() - before).Length());
    }
    return {std::ranges::min(moves), std::ranges::max(moves)};
  }
};

TEST_F(Props, MoveEvenlyBetweenStatesAndComeToRestExactly) {
  step(600);
  const auto rolling = [](float seconds) {
    return Pose{Vec3(1, 0.25F, -1.5F - 3 * (seconds - 9.85F)), yaw_rotation(2 * (seconds - 9.85F))};
  };
  EXPECT_LT(follow(30, rolling).second, 0.06);
  const auto [shortest, longest] = follow(60, rolling);
  EXPECT_NEAR(shortest, 0.05, 1e-3);
  EXPECT_NEAR(longest, 0.05, 1e-3);

  const Pose rest = rolling(11.4F);
  live->update(state_at(684, rest, true));
  EXPECT_LT(longest_move_of_instance(0, 60), 0.06);
  EXPECT_TRUE(moving().at(0).matrix.IsClose(rest.matrix().PreScaled(Vec3::sReplicate(0.5F)), 1e-8F));
}

TEST_F(Props, MoveEvenlyWhenDistantThoughTheirStatesAreFew) {
  step(600);
  const auto rolling = [](float seconds) { return Pose{Vec3(1, 0.25F, -1.5F - 3 * (seconds - 9.85F))}; };
  follow(30, rolling);
  follow(180, rolling, 15);
  const auto [shortest, longest] = follow(60, rolling, 15);
  EXPECT_NEAR(shortest, 0.05, 1e-3);
  EXPECT_NEAR(longest, 0.05, 1e-3);
}

TEST_F(Props, KeepToTheirDeckAsleepOrTumbling) {
  open(yard(concat(kCrate, kFerry), column_rig("")));
  const Body& ferry = live->bodies()[0];
  const auto on_deck = [&] { return ferry.pose_at(own.tick).to_local(position()); };
  live->update(state_at(0, {Vec3(1, 0.35F, 0)}, true, ferry.key));
  step(60);
  EXPECT_THAT(on_deck(), IsAt(Vec3(1, 0.35F, 0)));

  const auto spinning = [&](float seconds) {
    return ferry.pose_at(static_cast<Tick>(std::lround(seconds * 60))) * Pose{Vec3(1, 0.35F, 0), yaw_rotation(seconds)};
  };
  for (int round = 0; round < 20; ++round) {
    follow(4, spinning);
    ASSERT_THAT(on_deck(), IsAt(Vec3(1, 0.35F, 0))) << round;
  }
}

TEST_F(Props, GlideIntoTheHandsAndThenMoveExactlyWithThem) {
  step(10);
  hand_to(own.id);
  EXPECT_THAT(position(), IsAt(Vec3(1, 0.25F, -1.5F)));
  EXPECT_LT(longest_move_of_instance(0, 60), 0.2);
  own.pose = {.position = {5, kFeetOffset, 0}, .yaw = kPi / 2};
  EXPECT_THAT(position(), IsAt(Vec3(4.37F, kFeetOffset, 0)));
}

TEST_F(Props, AreHeldWhereAnotherTravelerIsShownOrNotAtAll) {
  hand_to(PlayerId{1});
  EXPECT_EQ(moving().size(), 0U);
  must(send(Delta{.actors = {actor_at(1, 0, -10)}}));
  walk_until(1000);
  EXPECT_THAT(position(), IsAt(Vec3(1.8F, kFeetOffset, -10.63F)));
}

TEST_F(Props, LeaveTheHandsWithoutAJumpThoughTheirStateComesLate) {
  hand_to(own.id);
  step(594);
  const Vec3 held = position();
  hand_to({});
  step(6);
  EXPECT_THAT(position(), IsAt(held));
  const auto flying = [](float seconds) { return Pose{Vec3(0, 1.1F, -0.9F - 6 * (seconds - 9.9F))}; };
  EXPECT_LT(follow(40, flying).second, 0.16);
  EXPECT_THAT(position(), IsAt(flying(627.F / 60).position));
}

TEST_F(Props, SetDownWhereTheyWereLiftedReturnThere) {
  hand_to(own.id);
  step(10);
  hand_to({});
  EXPECT_LT(longest_move_of_instance(0, 90), 0.2);
  EXPECT_THAT(position(), IsAt(Vec3(1, 0.25F, -1.5F)));
}

TEST_F(Props, AreCutToAFarPlace) {
  step(10);
  live->update(state_at(9, {Vec3(0, 1, -20)}, true));
  EXPECT_THAT(position(), IsAt(Vec3(0, 1, -20)));
}

}  // namespace
}  // namespace dw
