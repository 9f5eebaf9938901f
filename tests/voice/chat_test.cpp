// Whispers, blocks, the list of people, and what a report takes of the chat.

#include "meeting.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Chatting : public Meeting {
 protected:
  void say(SimulatedPlayer& player, std::string text, const std::optional<Neighbor>& to = {}) {
    player.client.chat(std::move(text), ChatId{++lines_}, to);
    site->run(1000);
  }

  /// Takes its news: what was said, and why a line was not.
  static std::vector<std::string> read(SimulatedPlayer& player) {
    std::vector<std::string> lines;
    for (const News& news : player.client.take_news()) {
      if (news.kind == News::Kind::Unsent) lines.push_back("! " + news.text);
      if (news.kind == News::Kind::Chat)
        lines.push_back(concat(news.from, news.to ? ">" + news.to->name : "", ": ", news.text));
    }
    return lines;
  }

  SimulatedPlayer& ada = open("", "", R"("trading": true,)");
  SimulatedPlayer& bo = join("Bo Peep");
  SimulatedPlayer& cy = join("Cy");

 private:
  uint32_t lines_ = 0;
};

TEST_F(Chatting, AWhisperReachesOnlyItsAddressee) {
  say(ada, "one", Neighbor{id(bo), "Bo Peep"});
  say(ada, "/W  bo peep  two");
  say(bo, "/r three");
  const auto all = ElementsAre("Ada>Bo Peep: one", "Ada>Bo Peep: two", "Bo Peep>Ada: three");
  EXPECT_THAT(read(ada), all);
  EXPECT_THAT(read(bo), all);
  EXPECT_THAT(read(cy), IsEmpty());
}

TEST_F(Chatting, AWhisperThatFindsNobodyOrSeveralIsNeverSaidAloud) {
  join("cy");
  say(ada, "/w Bob a secret");
  say(ada, "/w Cy a secret");
  say(ada, "/r a secret");
  say(ada, "a secret", Neighbor{id(cy), "Someone in another room"});
  say(ada, "/w Bo Peep");
  say(ada, "/wave");
  EXPECT_THAT(read(ada), ElementsAre("! nobody here has that name", testing::HasSubstr("several people"),
                                     "! nobody has whispered to you", "! Someone in another room is not here",
                                     testing::HasSubstr("from 1 to 280"), "Ada: /wave"));
  EXPECT_THAT(read(cy), ElementsAre("Ada: /wave"));
}

TEST_F(Chatting, OneWhoIsMutedCannotWhisper) {
  site->set_rules({.muted = {id(ada)}});
  say(ada, "/w Cy hello");
  EXPECT_THAT(read(ada), ElementsAre("! a moderator has muted you"));
  EXPECT_THAT(read(cy), IsEmpty());
}

TEST_F(Chatting, ABlockPartsTwoPeopleBothWaysThroughTheirComingsAndGoings) {
  site->set_rules({.block_changes = {block(ada, cy)}});
  for (SimulatedPlayer* player : {&cy, &ada}) {
    player->cut();
    site->run(2000);
  }
  say(cy, "one");
  say(cy, "/w Ada two");
  say(ada, "three");
  say(ada, "/w Cy four");
  EXPECT_THAT(read(ada), ElementsAre("Ada: three", "! you have blocked them"));
  EXPECT_THAT(read(bo), ElementsAre("Cy: one", "Ada: three"));
  EXPECT_THAT(read(cy), ElementsAre("Cy: one", "Cy>Ada: two"));

  cy.client.act(InviteToTrade{id(ada)});
  site->run(500);
  EXPECT_EQ(std::pair(ada.status().trade.has_value(), cy.status().notice.text),
            std::pair(false, std::string("they cannot trade just now")));
}

TEST_F(Chatting, AReportTakesTheLatestLinesTheAccusedsAndOnlyItsOwnWhispers) {
  say(cy, "long ago");
  for (int i = 0; i < 30; ++i) say(bo, concat(i));
  say(cy, "/w Bo Peep not for Ada");
  say(ada, "/w Bo Peep not about Cy");
  say(cy, "/w Ada for Ada");
  const std::vector<SaidLine> lines = site->room().recent_chat(id(ada), id(cy));
  ASSERT_EQ(lines.size(), 21U);
  EXPECT_THAT((std::array{lines[0].text, lines[1].text, lines[19].text, lines[20].text}),
              ElementsAre("long ago", "11", "29", "for Ada"));

  site->set_rules({.erased = {id(bo)}});
  EXPECT_EQ(site->room().recent_chat(id(ada), id(cy)).size(), 2U);
}

TEST_F(Chatting, PeopleAreListedNearestFirstAndThenThoseWhoHaveLeft) {
  SimulatedPlayer& di = join("Di");
  ada.client.walk_to(0, 0);
  bo.client.walk_to(9, 0);
  di.client.walk_to(0, 3);
  cy.quit();
  site->run(6000);
  std::vector<std::string> listed;
  for (const Person& person : ada.client.people())
    listed.push_back(concat(person.name, ' ', person.is_present ? std::lround(*person.metres) : -1));
  EXPECT_THAT(listed, ElementsAre("Di 3", "Bo Peep 9", "Cy -1"));
}

}  // namespace
}  // namespace dw
