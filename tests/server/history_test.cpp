#include <future>

#include "program.h"

namespace dw {
namespace {

class History : public ServerTest {
 protected:
  HttpResponse put(int base, std::string_view world, std::string_view more = "") const {
    return author("PUT", "draft", concat(R"({"baseRevision": )", base, R"(, "document": )", world, ",", more, "}"));
  }
};

TEST_F(History, EverySaveIsKeptWithItsAuthorAndNoteAcrossARestart) {
  serve_editor();
  ASSERT_EQ(put(1, yard_with_crate(1), R"("author": "Åsa <b>", "note": "Add a \"crate\"")").status, 200);
  ASSERT_EQ(put(2, yard_with_crate(2)).status, 200);
  EXPECT_THAT(put(3, yard(), R"("note": "two\nlines")"), IsError(422, "invalid", "note: expected one line"));
  EXPECT_THAT(put(3, yard(), R"("author": 7)"), IsError(422, "invalid", "author"));
  serve_editor();

  EXPECT_EQ(at("revisions?limit=2", "/revisions/0/revision"), "3");
  EXPECT_EQ(at("revisions?limit=2", "/revisions/1/author"), "Åsa <b>");
  EXPECT_EQ(at("revisions?limit=2", "/next"), "2");
  EXPECT_EQ(at("revisions?before=2", "/revisions/0/hash"), hash_of(yard()));
  EXPECT_EQ(at("revisions?before=2", "/next"), "null");
  EXPECT_EQ(at("revisions/2", "/note"), "Add a \"crate\"");
  EXPECT_EQ(hash_of(at("revisions/2", "/document")), hash_of(yard_with_crate(1)));
  EXPECT_EQ(at("revisions/3/changes", "/changes"),
            R"([{"change":"updated","id":"crate","keys":["position"],"kind":"object","place":"yard"}])");
  EXPECT_EQ(at("revisions/1/changes?from=3", "/changes/0/change"), "removed");
  EXPECT_EQ(at("revisions/1/changes", "/changes/2/id"), "floor");
  for (const char* route :
       {"revisions/0", "revisions/4", "revisions/18446744073709551615", "revisions/2/changes?from=9"}) {
    EXPECT_THAT(author("GET", route), IsError(404, "not_found", "no revision")) << route;
  }
  EXPECT_THAT(author("GET", "revisions?limit=501"), IsError(422, "invalid", "1 to 500"));
  EXPECT_THAT(author("GET", "revisions?before=-1"), IsError(422, "invalid", "before"));
}

TEST_F(History, AFullHistoryRefusesTheSaveAndSaysHowToGoOn) {
  std::string noise;
  for (int i = 0; i < 20'000; ++i)
    noise +=
        concat(R"({"position": [0, 9, 0], "id": ")", sha256(concat(i)).hex(), sha256(concat(i, '+')).hex(), "\"},");
  serve({"--editor", "--editor-key", kKey, "--draft-history-mib", "1"});
  EXPECT_THAT(put(1, yard(noise)), IsError(503, "unavailable", "--draft-history-mib"));
  EXPECT_EQ(at("draft", "/revision"), "1");
  EXPECT_EQ(put(1, yard_with_crate(1)).status, 200);
}

TEST_F(History, ASaveOnAnotherDocumentOfTheSameNumberIsStale) {
  serve_editor();
  const auto based_on = [](std::string_view world) { return concat(R"("baseHash": ")", hash_of(world), '"'); };
  EXPECT_THAT(put(1, yard_with_crate(1), based_on(yard_with_crate(2))), IsError(409, "conflict", "has the hash"));
  EXPECT_EQ(put(1, yard_with_crate(1), based_on(yard())).status, 200);
}

TEST_F(History, AClashNamesTheSaveThatCausedItAndNotTheLast) {
  serve_editor();
  ASSERT_EQ(put(1, yard_with_crate(1)).status, 200);
  ASSERT_EQ(put(2, yard_with_crate(2), R"("author": "Ada")").status, 200);
  std::string retitled = yard_with_crate(2);
  ASSERT_EQ(put(3, retitled.replace(retitled.find("Test"), 4, "Else"), R"("author": "Bo")").status, 200);
  const HttpResponse merged = author("POST", "merge", concat(R"({"base": 2, "mine": )", yard_with_crate(3), '}'));
  EXPECT_EQ(json_at(merged.text(), "/clashes/0/by/author"), "Ada");
  EXPECT_EQ(json_at(merged.text(), "/clashes/0/by/revision"), "3");
}

TEST_F(History, AnOpenAtelierHearsOfAnothersSave) {
  serve_editor();
  EXPECT_EQ(at("draft/head", "/revision"), "1");
  EXPECT_EQ(at("draft/head?after=9", "/revision"), "1");
  auto heard = std::async(std::launch::async, [&] { return at("draft/head?after=1", "/author"); });
  ASSERT_EQ(put(1, yard_with_crate(1), R"("author": "Bo")").status, 200);
  EXPECT_EQ(heard.get(), "Bo");
}

TEST_F(History, AStaleSaveIsMergedAndAClashIsShownUntilChosen) {
  serve_editor();
  const auto merge = [&](std::string_view fields) {
    return std::string(author("POST", "merge", concat('{', fields, '}')).text());
  };
  ASSERT_EQ(put(1, yard_with_crate(1)).status, 200);
  const std::string mine = yard(box("wall", "[9.0, 0, 9]", "1"));
  ASSERT_EQ(put(1, mine).status, 409);
  const std::string merged = merge(concat(R"("base": 1, "mine": )", mine));
  EXPECT_EQ(json_at(merged, "/clashes"), "[]");
  EXPECT_EQ(json_at(merged, "/revision"), "2");
  ASSERT_EQ(put(2, json_at(merged, "/document")).status, 200);
  EXPECT_EQ(at("revisions/3/changes?from=1", "/changes/1/id"), "wall");
  EXPECT_EQ(hash_of(json_at(merge(R"("base": 2, "mine": 1)"), "/document")), hash_of(mine));

  // Redoing revision 2 over a crate that someone has put elsewhere.
  const std::string redo = concat(R"("base": 1, "mine": 2, "theirs": )", yard_with_crate(5));
  const json::value clash = must(parse_json(merge(redo))).at_pointer("/clashes/0");
  EXPECT_EQ(clash.at("entity"), "crate");
  EXPECT_EQ(clash.at_pointer("/mine/position/1"), 1);
  EXPECT_EQ(clash.at_pointer("/theirs/position/1"), 5);
  const std::string chosen = merge(concat(redo, R"(, "choices": {)", canonical_json(clash.at("id")), R"(: "mine"})"));
  EXPECT_EQ(hash_of(json_at(chosen, "/document")), hash_of(yard_with_crate(1)));
  EXPECT_THAT(author("POST", "merge", R"({"base": 1, "mine": {"places": [{}]}})"),
              IsError(422, "invalid", "mine: places[0]"));
  EXPECT_THAT(author("POST", "merge", R"({"base": 1, "mine": 1, "choices": {"a": 1}})"),
              IsError(422, "invalid", "choices"));
}

}  // namespace
}  // namespace dw
