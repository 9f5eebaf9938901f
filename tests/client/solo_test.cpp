#include "client/solo/solo.h"

#include "room/limits.h"
#include "support/results.h"
#include "support/streets.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view kCrate =
    R"({"id": "crate", "shape": "box", "scale": 0.5, "position": [0, 0.25, -6], "prop": {"name": "crate"}},)";

constexpr std::string_view kNotFound =
    R"({"error": {"code": "not_found", "message": "the archive holds no such revision"}})";

std::string world(std::string_view more = "") { return yard(concat(equipment("lamp"), kCrate, more)); }

/// A browser's worker, its storage, and a server that only serves files.
class SoloPlay : public testing::Test, ClientHost, SaveStore {
 protected:
  void publish(std::string_view text) {
    const CompiledWorld compiled = must(shelf_.compile(text));
    files[head_manifest_path("test")] = files[manifest_path("test", compiled.document.hash)] = compiled.manifest;
    for (const auto& [hash, part] : compiled.texts) files[part_path(hash)] = part;
    if (const auto& program = compiled.content->program)
      files[scripts_path("test", compiled.document.hash)] = share(encode(ScriptBundle{program->modules}));
  }

  void publish_script(std::string_view definition, std::string_view objects = "") {
    shelf_.add_script("game.js", definition);
    publish(yard(concat(R"({"id": "game", "script": {"id": "game"}},)", objects),
                 R"("solo": true, "actions": [{"id": "go"}], "scripts": [{"id": "game", "file": "game.js"}])"));
  }

  /// Loads the page, which closes any earlier one without warning.
  void open(std::optional<Whereabouts> start = {}) {
    requests_.clear();
    saving_ = false;
    ClientHost& network = *this;
    SaveStore& store = *this;
    solo.emplace(SoloSettings{{.room = "test", .seed = ++seed_}, saved, is_imported, std::move(start)}, network, store,
                 cache_);
    while (status().phase != Phase::Playing && status().phase != Phase::Failed && !offline) run(4);
  }

  void run(Millis duration) {
    for (const Millis end = now_ + duration; now_ < end; now_ += 4) {
      solo->advance(now_);
      for (const auto& [id, path] : std::exchange(requests_, {})) {
        const int code = offline ? 0 : files.contains(path) ? 200 : 404;
        solo->finish_request(id, code, code == 200 ? *files.at(path) : to_bytes(as_bytes(kNotFound)), now_);
      }
      if (std::exchange(saving_, false)) solo->finish_save(now_);
    }
  }

  void walk_north(Millis duration) {
    solo->client().set_input(Input::toward(0, 1));
    run(duration);
    solo->client().set_input({});
    run(kSaveIntervalMs + 500);
  }

  void take_lamp() {
    solo->client().act(Take{"lamp"});
    solo->client().act(Equip{"lamp", true});
    run(100);
  }

  ClientStatus status() const { return solo->status(); }
  Vec3 position() const { return Vec3(status().position); }

  std::map<std::string, SharedBytes> files;
  size_t downloads = 0;
  bool offline = false;
  bool is_imported = false;
  Bytes saved;
  std::optional<Solo> solo;

 private:
  void open_socket(std::string_view) override { FAIL() << "a solo journey needs no socket"; }
  void send(ByteView) override {}
  void close_socket() override {}
  void remember_token(std::string_view, std::string_view) override {}
  void request(RequestId id, HttpMethod method, std::string_view path) override {
    EXPECT_EQ(method, HttpMethod::Get);
    requests_.emplace_back(id, path);
    ++downloads;
  }
  void store_save(ByteView save) override {
    EXPECT_FALSE(std::exchange(saving_, true));
    saved = to_bytes(save);
  }

  WorldShelf shelf_;
  ContentCache cache_;
  std::vector<std::pair<RequestId, std::string>> requests_;
  bool saving_ = false;
  Millis now_ = 1000;
  uint64_t seed_ = 0;
};

TEST_F(SoloPlay, ALargePlaceIsLoadedAsItIsWalkedAndTheTravelerWaitsForWhatHasNotCome) {
  publish(bare_yard(streets(10, 240)));
  open();
  EXPECT_LT(downloads, files.size() / 3);
  offline = true;
  walk_north(30'000);
  EXPECT_TRUE(status().awaits_ground);
  EXPECT_NEAR(position().GetY(), kFeetOffset, 0.05);

  offline = false;
  run(5000);
  const uint32_t from_waiting = status().corrections;
  walk_north(60'000);
  const Vec3 stood = position();
  EXPECT_LT(stood.GetZ(), -200);
  EXPECT_NEAR(stood.GetY(), kFeetOffset, 0.05);
  EXPECT_EQ(status().corrections, from_waiting);

  open();
  run(1000);
  EXPECT_EQ(position(), stood);
  EXPECT_FALSE(solo->client().place()->find_object("slab 0 0"));
}

TEST_F(SoloPlay, ASaveFarOutInALargePlaceMigratesOutOfANewWall) {
  publish(bare_yard(streets(10, 240)));
  open(Whereabouts{.place = "yard", .position = {0, kFeetOffset, -400}});
  walk_north(100);
  publish(bare_yard(streets(10, 240) + box("wall", "[0, 1, -400]", "[2, 2, 2]")));
  open();
  run(1000);
  EXPECT_GT(horizontal(position() - Vec3(0, 0, -400)).Length(), 1.2);
  EXPECT_NEAR(position().GetZ(), -400, 4);
}

TEST_F(SoloPlay, AFallFarOutInALargePlaceEndsOnTheGroundAtTheSpawn) {
  publish(bare_yard(streets(10, 240)));
  open(Whereabouts{.place = "yard", .position = {60, 5, -400}});
  offline = true;
  run(20'000);
  offline = false;
  run(3000);
  EXPECT_TRUE(position().IsClose(Vec3(0, kFeetOffset, 0), 0.01F)) << position();
}

TEST_F(SoloPlay, APortalIntoAFarWallEndsBesideItOnceThatHasCome) {
  const std::string portal =
      R"({"id": "way", "position": [0, 1, -5], "portal": {"place": "yard", "size": [4, 2, 1], "position": [0, 0, -400]}},)";
  publish(bare_yard(streets(10, 240) + portal + box("wall", "[0, 5, -400]", "[3, 10, 3]")));
  open();
  solo->client().set_input(Input::toward(0, 1));
  for (int turn = 0; turn < 2000 && status().crossings == 0; ++turn) run(4);
  solo->client().set_input({});
  offline = true;
  run(1000);
  EXPECT_TRUE(status().awaits_ground);
  offline = false;
  for (int turn = 0; turn < 2000 && status().awaits_ground; ++turn) run(4);
  run(100);
  const Vec3 away = (position() - Vec3(0, kFeetOffset, -400)).Abs();
  EXPECT_THAT(std::max(away.GetX(), away.GetZ()), testing::AllOf(testing::Gt(1.7), testing::Lt(5))) << position();
  EXPECT_LT(away.GetY(), 0.05);
}

TEST_F(SoloPlay, ScriptsFindTheFarEndOfALargePlace) {
  publish_script(R"({on: {join({player, room}) { player.say(room.find('hut 0 -100').id); }}})", streets(10, 240));
  open();
  run(500);
  EXPECT_THAT(solo->client().take_news(), testing::Contains(Field(&News::text, "hut 0 -100")));
}

TEST_F(SoloPlay, AJourneyKeepsItsPlaceItemsAndPropsHoweverLongThePageIsClosed) {
  publish(world());
  open();
  take_lamp();
  walk_north(1600);
  EXPECT_FALSE(status().other_prompt) << "props are not pushed or thrown";
  solo->client().interact();
  walk_north(2000);
  const Vec3 stood = position();
  EXPECT_EQ(status().corrections, 0U);

  offline = true;
  open();
  run(kItemReturnMs + 1000);
  EXPECT_EQ(status().phase, Phase::Connecting);
  offline = false;
  run(20'000);
  EXPECT_EQ(position(), stood);
  EXPECT_THAT(status().satchel, ElementsAre(Field(&SatchelItem::carried, true)));
  EXPECT_EQ(status().prompt, "Set down crate");
}

TEST_F(SoloPlay, APageThatHidesInMidJumpResumesInMidJump) {
  publish(world());
  open();
  run(500);
  solo->client().set_input({.jump = true});
  run(200);
  solo->client().set_hidden(true);
  run(12);
  open();
  const float height = position().GetY();
  EXPECT_GT(height, kFeetOffset + 0.2F);
  run(100);
  EXPECT_GT(position().GetY(), height) << "it is still rising";
}

TEST_F(SoloPlay, ASaveMigratesToTheHeadAndOutOfANewWall) {
  publish(world());
  open();
  take_lamp();
  walk_north(3000);
  const Vec3 stood = position();
  const Digest earlier = *status().document;

  publish(world(box("wall", concat("[0, 5, ", stood.GetZ(), "]"), "[20, 10, 1]")));
  open();
  run(kSaveIntervalMs + 100);
  EXPECT_NE(status().document, earlier);
  EXPECT_NEAR((position() - stood).Length(), 1.2, 0.4);
  EXPECT_THAT(status().satchel, ElementsAre(Field(&SatchelItem::carried, true)));
  EXPECT_EQ(must(decode_solo_save(saved)).document, status().document);
}

TEST_F(SoloPlay, NoEditLocksAPlayerOutAndWhatItRemovedComesBack) {
  const auto replaced = [](std::string text, std::string_view from, std::string_view to) {
    for (size_t at = 0; (at = text.find(from)) != std::string::npos;) text.replace(at, from.size(), to);
    return text;
  };
  const std::string of_another_release = replaced(yard(), R"("release": "1")", R"("release": "2")");
  for (const std::string& edited : {yard(), replaced(yard(), R"("yard")", R"("court")"), of_another_release}) {
    saved.clear();
    publish(world());
    open();
    take_lamp();
    walk_north(1600);
    solo->client().interact();
    walk_north(2000);
    ASSERT_EQ(status().prompt, "Set down crate");

    publish(edited);
    open();
    run(kSaveIntervalMs + 100);
    ASSERT_EQ(status().phase, Phase::Playing) << status().reason;
    EXPECT_THAT(status().satchel, IsEmpty());
    EXPECT_EQ(status().prompt, std::nullopt);

    publish(world());
    open();
    EXPECT_THAT(status().satchel, ElementsAre(Field(&SatchelItem::carried, true)));
    const LiveProp& crate = solo->client().live_place()->props()[0];
    EXPECT_EQ(crate.holder, PlayerId{});
    EXPECT_LT(crate.state.placement.position.z, -10);
  }
}

TEST_F(SoloPlay, ASaveWhoseRevisionWasPrunedGoesOnFromTheHeadUnlessItCameInAFile) {
  publish(world());
  open();
  take_lamp();
  walk_north(3000);
  const Vec3 stood = position();
  files.erase(manifest_path("test", *status().document));
  publish(world(box("wall", concat("[0, 5, ", stood.GetZ(), "]"), "[20, 10, 1]")));

  is_imported = true;
  open();
  EXPECT_TRUE(status().stranded);
  EXPECT_THAT(status().reason, HasSubstr("another game"));

  is_imported = false;
  open();
  run(kSaveIntervalMs + 100);
  EXPECT_NEAR((position() - stood).Length(), 1.2, 0.4);
  EXPECT_THAT(status().satchel, ElementsAre(Field(&SatchelItem::carried, true)));
  EXPECT_EQ(must(decode_solo_save(saved)).document, status().document);
}

TEST_F(SoloPlay, ADamagedSaveIsNotOverwritten) {
  publish(world());
  saved = Bytes(100, 7);
  open();
  run(5000);
  EXPECT_TRUE(status().stranded);
  EXPECT_EQ(saved, Bytes(100, 7));
}

TEST_F(SoloPlay, APortalThatFailedInAnOutageWorksAfterIt) {
  std::string text =
      world(R"({"id": "mouth", "position": [0, 1, -20], "portal": {"place": "cave", "size": [9, 2, 30]}},)");
  publish(text.insert(text.find(R"({"id": "yard")"),
                      concat(R"({"id": "cave", "objects": [)", box("rock", "[0, -0.5, 0]", "[90, 1, 90]"), "]},")));
  open();
  offline = true;
  walk_north(20'000);
  EXPECT_EQ(status().place, "yard");
  EXPECT_THAT(status().notice.text, HasSubstr("the way ahead could not be loaded"));

  offline = false;
  walk_north(3000);
  EXPECT_EQ(status().place, "cave");
}

TEST_F(SoloPlay, ATrialBeginsWhereItIsTold) {
  publish(world());
  open(Whereabouts{.place = "yard", .position = {7, kFeetOffset, 8}, .yaw = 1});
  run(200);
  EXPECT_TRUE(position().IsClose(Vec3(7, kFeetOffset, 8), 0.001F));
  EXPECT_EQ(status().yaw, 1);
  EXPECT_THAT(status().satchel, IsEmpty());
}

TEST_F(SoloPlay, ScriptsStateAndTimersAreSavedAndMigratedAndAFailureStrandsNothing) {
  publish_script(R"({ playerState: { gold: 0 }, on: {
      action({ self, player }) { player.state.gold += 2; self.after('show', 5); } } })");
  open();
  run(100);
  solo->client().perform("go", Vec3::sAxisX(), 0);
  run(100);
  const auto silver = [](std::string_view migration) {
    return concat("{ version: 2, playerState: { silver: 0 }, migrate({ old, state }) { ", migration, R"( }, on: {
        timer({ room }) { room.hud.set('silver', { counter: room.players()[0].state.silver }); } } })");
  };
  const Bytes before = saved;
  publish_script(silver("throw 'no bank';"));
  open();
  EXPECT_TRUE(status().stranded);
  EXPECT_THAT(status().reason, HasSubstr("no bank"));
  EXPECT_EQ(saved, before);

  publish_script(silver("state.silver += old.gold * 10;"));
  open();
  run(6000);
  EXPECT_THAT(status().hud, ElementsAre(Field(&Widget::value, 20)));
}

}  // namespace
}  // namespace dw
