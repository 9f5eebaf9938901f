// Who hears whom, as a room works it out.

#include "core/sorted.h"
#include "meeting.h"

namespace dw {
namespace {

std::string zone(std::string_view id, std::string_view kind, int x, int size = 4) {
  return concat(R"({"id": ")", id, R"(", "dynamic": true, "position": [)", x, R"(, 1, 0], "voice": {"kind": ")", kind,
                R"(", "size": [)", size, ", 3, ", size, "]}},");
}

class Earshot : public Meeting {
 protected:
  SimulatedPlayer& stand(SimulatedPlayer& player, float x, float z = 0) const {
    player.client.set_microphone(true);
    const uint32_t walks = player.status().walks_ended;
    player.client.walk_to(x, z);
    site->run_until([&] { return player.status().walks_ended > walks; }, 60'000);
    site->run(300);
    return player;
  }

  Hearing hearing(const SimulatedPlayer& listener, const SimulatedPlayer& speaker) const {
    const Attendee* from = find_sorted(site->acoustics->attendees, id(speaker));
    const Attendee* to = find_sorted(site->acoustics->attendees, id(listener));
    return from && to ? site->acoustics->hearing(*from, *to) : Hearing();
  }
  bool hears(const SimulatedPlayer& listener, const SimulatedPlayer& speaker) const {
    return hearing(listener, speaker).gain > 0;
  }
};

TEST_F(Earshot, NobodyHasATicketUntilAMicrophoneIsOnAndEachVisitHasItsOwn) {
  SimulatedPlayer& ada = open();
  SimulatedPlayer& bo = join("Bo");
  EXPECT_EQ(bo.status().voice, VoiceStanding{.reach = VoiceReach::Near});
  EXPECT_EQ(site->acoustics, nullptr);

  stand(ada, 0);
  const std::optional<Digest> ticket = ada.status().voice.ticket;
  ASSERT_TRUE(ticket && bo.status().voice.ticket);
  EXPECT_NE(ticket, bo.status().voice.ticket);
  EXPECT_EQ(std::pair(hears(bo, ada), hears(ada, bo)), std::pair(true, false));

  ada.cut();
  site->run(2000);
  EXPECT_NE(ada.status().voice.ticket, ticket);
  EXPECT_TRUE(hears(bo, ada));
  ada.quit();
  bo.quit();
  site->run(300);
  EXPECT_EQ(site->acoustics->attendees.size(), 0U);
}

TEST_F(Earshot, AVoiceComesFromItsSpeakerAndFadesOutAtTheWorldsRange) {
  SimulatedPlayer& ada = stand(open("", "", R"("voiceRange": 16,)"), 0);
  SimulatedPlayer& bo = stand(join("Bo"), 1.5F);
  EXPECT_NEAR(hearing(ada, bo).gain, 1, 0.01);
  EXPECT_TRUE(Vec3(hearing(ada, bo).direction).IsClose(Vec3::sAxisX(), 0.01F));
  stand(bo, 0, -4);
  EXPECT_NEAR(hearing(ada, bo).gain, 0.5, 0.02);
  EXPECT_TRUE(Vec3(hearing(ada, bo).direction).IsClose(-Vec3::sAxisZ(), 0.01F));
  stand(bo, 0, -15.5F);
  EXPECT_THAT(hearing(ada, bo).gain, testing::AllOf(testing::Gt(0), testing::Lt(0.02)));
  stand(bo, 0, -16.5F);
  EXPECT_FALSE(hears(ada, bo));
}

TEST_F(Earshot, ZonesMakeAStageATableAndASilenceAndTheSmallestCounts) {
  SimulatedPlayer& ada = stand(open(zone("table", "private", 5) + zone("other", "private", 9) +
                                    zone("stage", "stage", -40, 8) + zone("wings", "silent", -43, 2)),
                               4);
  SimulatedPlayer& bo = stand(join("Bo"), 6.5F);
  SimulatedPlayer& cy = stand(join("Cy"), 2.5F);
  EXPECT_EQ(std::tuple(hears(bo, ada), hears(cy, ada), hears(ada, cy)), std::tuple(true, false, false));
  EXPECT_EQ(ada.status().voice.reach, VoiceReach::Private);
  stand(bo, 7.5F);
  EXPECT_FALSE(hears(bo, ada));

  stand(cy, -40);
  EXPECT_EQ(std::pair(hearing(ada, cy).gain, cy.status().voice.reach), std::pair(1.0F, VoiceReach::Stage));
  stand(cy, -43);
  EXPECT_EQ(std::pair(hears(ada, cy), cy.status().voice.reach), std::pair(false, VoiceReach::Silenced));
}

TEST_F(Earshot, AZoneThatAScriptHidesFromAPlayerOrARevisionRemovesDoesNotCount) {
  SimulatedPlayer& ada = stand(open(zone("stage", "stage", 0), "room.object('stage').hide(player)"), 0);
  SimulatedPlayer& bo = stand(join("Bo"), 1);
  act(ada);
  EXPECT_EQ(std::pair(ada.status().voice.reach, bo.status().voice.reach),
            std::pair(VoiceReach::Near, VoiceReach::Stage));
  const std::optional<Digest> ticket = bo.status().voice.ticket;
  world.objects = "";
  apply(world);
  EXPECT_EQ(bo.status().voice, (VoiceStanding{VoiceReach::Near, false, ticket}));
}

TEST_F(Earshot, ScriptsSetChannelsWhichOutlastACrash) {
  SimulatedPlayer& ada = stand(open("", R"(
    const [ada, bo, cy, di] = room.players();
    if (name === 'other') return ada.setVoice(null), bo.setVoice({ muted: true });
    ada.setVoice({ channel: 'red', everywhere: true });
    bo.setVoice({ channel: 'red' });
    cy.setVoice({ channel: 'blue' });
    di.setVoice({ hears: ['blue'] });)"),
                               -30);
  SimulatedPlayer& bo = stand(join("Bo"), 1);
  SimulatedPlayer& cy = stand(join("Cy"), 2);
  SimulatedPlayer& di = stand(join("Di"), 3);
  const auto who_hears = [&](const SimulatedPlayer& speaker) {
    std::string names;
    for (const auto& [name, listener] : {std::pair('A', &ada), {'B', &bo}, {'C', &cy}, {'D', &di}})
      names += hears(*listener, speaker) ? name : '-';
    return names;
  };
  act(ada);
  site->crash();
  site->run(8000);
  EXPECT_THAT((std::array{who_hears(ada), who_hears(bo), who_hears(cy), who_hears(di)}),
              testing::ElementsAre("-B--", "----", "---D", "-BC-"));
  EXPECT_EQ(Vec3(hearing(bo, ada).direction), Vec3::sZero());
  EXPECT_TRUE(ada.status().voice.has_channel);

  act(ada, "other");
  stand(ada, 0);
  EXPECT_EQ(std::pair(who_hears(ada), who_hears(bo)), std::pair(std::string("-BCD"), std::string("----")));
}

TEST_F(Earshot, AScriptIsToldWhatIsWrongWithAVoice) {
  act(open("", "player.setVoice({ chanel: 'red' })"));
  EXPECT_THAT(log(), testing::ElementsAre(testing::HasSubstr("chanel")));
}

TEST_F(Earshot, AMuteOrABlockHoldsBeforeTheRoomDoesAnythingElse) {
  SimulatedPlayer& ada = stand(open(), 0);
  SimulatedPlayer& bo = stand(join("Bo"), 1);
  SimulatedPlayer& cy = stand(join("Cy"), 2);
  site->set_rules({.muted = {id(cy)}, .block_changes = {block(ada, bo)}});
  EXPECT_EQ(std::tuple(hears(ada, bo), hears(bo, ada), hears(ada, cy), hears(cy, ada)),
            std::tuple(false, false, false, true));
  site->run(300);
  EXPECT_EQ(cy.status().voice.reach, VoiceReach::Muted);
  site->set_rules({.block_changes = {block(ada, bo, false)}});
  EXPECT_TRUE(hears(ada, bo) && hears(bo, ada) && hears(ada, cy));
}

TEST_F(Earshot, ARoomOrALiveRevisionTurnsVoiceOff) {
  SimulatedPlayer& ada = stand(open(), 0);
  const auto is_off = [&] {
    site->run(300);
    EXPECT_EQ(ada.status().voice == VoiceStanding(), site->acoustics->attendees.empty());
    return site->acoustics->attendees.empty();
  };
  site->set_rules({.allows_voice = false});
  EXPECT_TRUE(is_off());
  site->set_rules({});
  EXPECT_FALSE(is_off());
  world.extra = R"("voice": false,)";
  apply(world);
  EXPECT_TRUE(is_off());
}

}  // namespace
}  // namespace dw
