#include <boost/asio/ip/host_name.hpp>

#include "core/random.h"
#include "scripted_player.h"
#include "support/real_services.h"
#include "team.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class MergingApply : public TeamTest {
 protected:
  MergingApply() { serve_editor(); }
};

TEST_F(MergingApply, KeepsWhatOthersHaveSavedAndSaysSo) {
  put_in_draft("a");
  const Exit applied = apply_in("one", thing("f"));
  EXPECT_THAT(applied.out, HasSubstr("\n  created object \"a\" (Ada, revision 2)\n")) << applied.err;
  EXPECT_EQ(draft(), "a1 f1");
  EXPECT_EQ(development("/active"), concat(R"({"hash":")", at("draft", "/hash"), R"(","revision":3})"));

  EXPECT_EQ(json_at(apply_in("one", "", {"--json"}).out, "/kept/list/0/id"), "a");
  EXPECT_EQ(draft(), "a1");
  EXPECT_THAT(apply_in("one", "", {"--replace"}), Succeeds());
  EXPECT_EQ(at("draft", "/hash"), hash_of(yard()));
}

TEST_F(MergingApply, AClashIsNamedAndChangesNothingUntilASideIsChosen) {
  ASSERT_THAT(apply_in("one", thing("a") + thing("b")), Succeeds());
  put_in_draft("a", 2);
  put_in_draft("b", 2);
  put_in_draft("c");
  const std::string before = at("draft/head", "") + development("/active");
  const Exit clashed = apply_in("one", thing("a", 3) + thing("d"));
  EXPECT_THAT(
      clashed,
      ExitsWithError("object \"a\": position\n    file:  [29, 3, 20]\n    draft: [29, 2, 20] (Ada, revision 3)\n"));
  EXPECT_THAT(clashed.err,
              AllOf(HasSubstr("object \"b\": position\n    file:  removed\n"), HasSubstr("--prefer file")));
  EXPECT_EQ(at("draft/head", "") + development("/active"), before);

  EXPECT_THAT(run("apply", "one", {"--prefer", "draft"}), Succeeds());
  EXPECT_EQ(draft(), "a2 b2 c1 d1");
  EXPECT_THAT(run("apply", "one"), Succeeds()) << "a choice is not asked for twice";
  EXPECT_THAT(apply_in("one", thing("a", 4) + thing("d"), {"--prefer", "file"}), Succeeds());
  EXPECT_EQ(draft(), "a4 b2 c1 d1");
}

TEST_F(MergingApply, RemovingWhatAColleaguesNewObjectIsInsideIsAClash) {
  ASSERT_THAT(apply_in("one", thing("a")), Succeeds());
  put_in_draft("b");
  edit_draft([](json::value& world) { world.set_at_pointer("/places/0/objects/2/parent", "a"); });
  EXPECT_THAT(apply_in("one", ""), ExitsWithError("file:  removed\n    draft: used by object \"b\" (Ada, revision 4)"));
  EXPECT_THAT(run("apply", "one", {"--prefer", "file"}), Succeeds());
  EXPECT_EQ(draft(), "");
}

TEST_F(MergingApply, ARejectedApplyLeavesTheDraftAndWhatTheNextIsBasedOn) {
  put_in_draft("a");
  const std::string before = at("revisions", "/revisions");
  std::string other = yard(thing("f"));
  folder.write("one/world.json", other.replace(other.find("test"), 4, "else"));
  EXPECT_THAT(run("apply", "one"), ExitsWithError("--restart"));
  {
    const ScriptedPlayer ada(address.port, open_session("development"));
    RealProgram applying(
        {"apply", folder.write("one/world.json", yard(thing("f"))), "--url", url, "--editor-key", kKey});
    ada.say(Prepared{.operation = ada.await<Prepare>().operation, .refusal = "no memory"});
    EXPECT_THAT(applying.wait(), ExitsWithError("no memory"));
  }
  EXPECT_EQ(at("revisions", "/revisions"), before);
  EXPECT_THAT(run("apply", "one", {"--stragglers", "catch-up"}), Succeeds());
  EXPECT_EQ(draft(), "a1 f1");
}

TEST_F(MergingApply, ASaveWhileTheRoomPreparesIsKeptToo) {
  ScriptedPlayer ada(address.port, open_session("development"));
  RealProgram applying({"apply", folder.write("one/world.json", yard(thing("f"))), "--url", url, "--editor-key", kKey});
  const uint64_t operation = ada.await<Prepare>().operation;
  put_in_draft("a");
  ada.say(Prepared{.operation = operation});
  ada.follow_head();
  // It takes no part if it has yet to follow when the second begins. Either way it is then told to load that.
  for (const auto first = ada.load.epoch; ada.load.epoch == first;) {
    const RoomMessage message = ada.hear();
    if (const auto* load = std::get_if<Load>(&message)) ada.load = *load;
    if (const auto* prepare = std::get_if<Prepare>(&message)) ada.say(Prepared{.operation = prepare->operation});
  }
  EXPECT_THAT(applying.wait(), Succeeds());
  EXPECT_EQ(draft(), "a1 f1");
  EXPECT_EQ(development("/active/hash"), at("revisions/3", "/hash"));
}

TEST_F(MergingApply, OnePersonNeverClashesAndCanGoBackThoughEachCloneIsFresh) {
  put_in_draft("z");
  Random random(7);
  for (int round = 0; round < 16; ++round) {
    std::string objects;
    for (const char* id : {"a", "b", "c"}) {
      if (const uint32_t height = random.below(3); height > 0) objects += thing(id, static_cast<int>(height));
    }
    ASSERT_THAT(apply_in(concat("job", round), objects), Succeeds()) << round;
    ASSERT_EQ(draft(), things_in(yard(objects + thing("z")))) << round;
  }
}

TEST_F(MergingApply, WithNoNameGivenEachMachineIsAnAuthorOfItsOwnEvenInAContainer) {
  ASSERT_THAT(apply_in("one", thing("a")), Succeeds());
  EXPECT_THAT(at("draft/head", "/author"), testing::EndsWith('@' + boost::asio::ip::host_name()));
}

TEST_F(MergingApply, TwoPeoplesFilesAddUpAndEachMayEditWhatCameThroughGit) {
  const Words bo = {"--author", "Bo"};
  const Words cy = {"--editor-key", json_at(author("POST", "keys", R"({"name": "Cy"})").text(), "/key")};
  ASSERT_THAT(apply_in("bo", thing("b"), bo), Succeeds());
  EXPECT_THAT(apply_in("cy", thing("c"), cy).out, HasSubstr("\"b\" (Bo, revision 2)"));
  ASSERT_THAT(apply_in("bo", thing("b", 2), bo), Succeeds());
  EXPECT_EQ(draft(), "b2 c1");

  // Bo's commit reaches Cy after Ada has moved it, and Cy's reaches Bo, who moves that.
  put_in_draft("b", 5);
  EXPECT_THAT(apply_in("cy", thing("b", 2) + thing("c"), cy), Succeeds());
  EXPECT_THAT(apply_in("bo", thing("b", 2) + thing("c", 3), bo), Succeeds());
  EXPECT_EQ(draft(), "b5 c3");
  EXPECT_THAT(apply_in("cy", thing("b", 2) + thing("c", 4), cy), ExitsWithError("(Bo, revision"));
}

TEST_F(MergingApply, GoingBackToAValueThatAColleaguesFileStillHasIsAnEdit) {
  ASSERT_THAT(apply_in("bo", thing("a"), {"--author", "Bo"}), Succeeds());
  for (const int height : {1, 2, 1, 2, 1}) {
    ASSERT_THAT(apply_in("job", thing("a", height), {"--author", "CI"}), Succeeds());
    ASSERT_THAT(run("apply", "bo", {"--author", "Bo"}), Succeeds());
    EXPECT_EQ(draft(), concat('a', height));
  }
}

TEST_F(MergingApply, AWatchKeepsSavesAndOutlastsAClash) {
  RealProgram watcher(
      {"apply", folder.write("one/world.json", yard(thing("f"))), "--url", url, "--editor-key", kKey, "--watch"});
  wait_until("it is applied", [&] { return draft() == "f1"; });
  put_in_draft("a");
  put_in_draft("f", 2);
  folder.write("one/world.json", yard(thing("f", 3)));
  wait_until("it names the clash", [&] { return watcher.err().contains("object \"f\": position"); });
  ASSERT_THAT(run("pull", "one", {"--prefer", "file"}), Succeeds());
  wait_until("the pulled file is applied", [&] { return draft() == "a1 f3"; });
}

TEST_F(MergingApply, WhatFilesAreBasedOnOutlastsAMoveToPostgres) {
  put_in_draft("a");
  ASSERT_THAT(run("pull", "one"), Succeeds());
  edit_file("one", [](json::array& objects) { objects.back().at_pointer("/position/1") = 2; });
  ASSERT_THAT(run("apply", "one"), Succeeds());
  const std::string database = RealPostgres::shared().create_database();
  ASSERT_THAT(darkwind({"backup", folder / "backup", "--data-dir", folder / "data"}), Succeeds());
  ASSERT_THAT(darkwind({"restore", folder / "backup", "--database", database}), Succeeds());
  serve({"--editor", "--editor-key", kKey, "--database", database});

  put_in_draft("b");
  edit_file("one", [](json::array& objects) { objects.pop_back(); });
  EXPECT_THAT(run("apply", "one"), Succeeds());
  EXPECT_THAT(run("pull", "one"), Succeeds());
  EXPECT_EQ(draft() + ' ' + things_in(file_of("one")), "b1 b1");

  const std::string zip(author("POST", "zip").text());
  const std::string zipped = at("draft", "/hash");
  put_in_draft("c");
  const std::string opened(author("POST", "unzip", zip).text());
  EXPECT_EQ(sha256(canonical_json(must(parse_json(opened)).at("base"))).hex(), zipped);
}

TEST_F(MergingApply, ASiteFromAnEarlierReleaseGoesOnFromTheFileThatItLastTook) {
  ASSERT_EQ(author("PUT", "draft",
                   concat(R"({"baseRevision": 1, "note": "Applied from a world file", "document": )",
                          yard(thing("f", 2)), '}'))
                .status,
            200);
  put_in_draft("a");
  EXPECT_THAT(apply_in("one", thing("f", 3)), Succeeds());
  EXPECT_EQ(draft(), "a1 f3");
}

}  // namespace
}  // namespace dw
