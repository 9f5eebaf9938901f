#include "base/gzip.h"
#include "core/limits.h"
#include "program.h"
#include "raw_socket.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;
using Routes = ServerTest;

TEST_F(Routes, PlainServeRunsOnlyTheDefaultRoom) {
  folder.write("web/editor.html", "<h1>Edit</h1>");
  serve({"--editor-key", kKey});
  EXPECT_EQ(server->out(), concat("Play:   ", url, "/\n"));
  EXPECT_EQ(read("/healthz", "/status"), "ok");
  EXPECT_EQ(read("/api/rooms/default/health", "/hash"), hash_of(yard()));
  EXPECT_EQ(sha256(get("/api/rooms/default/world").text()).hex(), hash_of(yard()));

  for (const char* target : {"/api/development/world", "/api/development/health", "/room/development",
                             "/api/development/content/manifest"}) {
    EXPECT_THAT(get(target), IsError(404, "not_found", "darkwind apply"));
  }
  EXPECT_THAT(post("/api/development/session"), IsError(404, "not_found", "has not been started"));
  EXPECT_THAT(get("/api/rooms/attic/health"), IsError(404, "not_found", "no room \"attic\""));
  EXPECT_THAT(author("GET", "draft"), IsError(404, "not_found", "--editor"));
  for (const char* target : {"/editor.html", "//editor.html", "/%65ditor.html"}) {
    EXPECT_THAT(get(target), IsError(404, "not_found", "--editor"));
  }
}

TEST_F(Routes, EachSessionIsANewPlayerWhoseTokenIsStoredOnlyHashed) {
  serve_editor();
  const HttpResponse first = post("/api/development/session");
  const HttpResponse second = post("/api/rooms/development/session");
  const std::string token = json_at(first.text(), "/token");
  EXPECT_THAT(token, MatchesRegex("[0-9a-f]{64}"));
  EXPECT_NE(token, json_at(second.text(), "/token"));
  EXPECT_NE(json_at(first.text(), "/player"), json_at(second.text(), "/player"));
  EXPECT_EQ(first.headers.get("cache-control"), "no-store");

  const std::string stored = folder.read("data/ledger.sqlite") + folder.read("data/ledger.sqlite-wal");
  EXPECT_TRUE(stored.contains(as_text(sha256(token).bytes)));
  EXPECT_FALSE(stored.contains(token));
}

TEST_F(Routes, OtherSitesPagesMayNeitherJoinNorEdit) {
  serve({"--editor", "--editor-key", kKey}, {"DW_ALLOWED_ORIGINS=https://a.test, https://friend.test/"});
  const auto statuses = [&](const std::string& origin) {
    const Headers headers = {{"origin", origin}, {"authorization", concat("Bearer ", kKey)}};
    return concat(post("/api/rooms/default/session", headers).status, ' ', get("/api/authoring/draft", headers).status,
                  ' ',
                  RawSocket(address.port).upgrade("/room/default", concat("Origin: ", origin, "\r\n")).substr(9, 3));
  };
  EXPECT_EQ(statuses(url), "200 200 101");
  EXPECT_EQ(statuses("https://friend.test"), "200 200 101");
  for (const char* origin : {"https://stranger.test", "http://friend.test", "http://127.0.0.1", "null"}) {
    EXPECT_EQ(statuses(origin), "403 403 403") << origin;
  }
}

TEST_F(Routes, TheDraftIsSavedAgainstItsBaseAndLeavesTheRoomAlone) {
  serve_editor();
  const auto put = [&](std::string_view base, std::string_view world) {
    return author("PUT", "draft", concat(R"({"baseRevision": )", base, R"(, "document": )", world, "}"));
  };
  const std::string edited = yard_with_crate(1);
  EXPECT_EQ(put("1", edited).text(), concat(R"({"hash":")", hash_of(edited), R"(","revision":2})"));
  EXPECT_THAT(put("1", yard()), IsError(409, "conflict", "at revision 2"));
  EXPECT_THAT(put("2", yard(R"({"id": "rock", "position": [1]})")),
              IsError(422, "invalid", "places[0].objects[1].position"));
  EXPECT_THAT(put("2", yard_with_sail("file", "sail.gltf")), IsError(422, "invalid", "models[0].file"));
  EXPECT_THAT(put("\"2\"", yard()), IsError(422, "invalid", "baseRevision"));
  EXPECT_THAT(put("2", "{"), IsError(422, "invalid", "line 1"));
  EXPECT_THAT(author("PUT", "draft", "[]"), IsError(422, "invalid", "expected a body like"));

  const HttpResponse draft = author("GET", "draft");
  EXPECT_EQ(json_at(draft.text(), "/revision"), "2");
  EXPECT_EQ(sha256(json_at(draft.text(), "/document")).hex(), json_at(draft.text(), "/hash"));
  EXPECT_EQ(development("/active/hash"), hash_of(yard()));
}

TEST_F(Routes, TheFirstApplyStartsTheRoomFromExactlyTheSavedDraft) {
  serve({"--editor", "--editor-key", kKey});
  EXPECT_EQ(development("/active"), "null");
  const std::string stale = save(yard_with_crate(1));
  const std::string current = save(yard_with_crate(2));
  EXPECT_THAT(author("POST", "development", stale), IsError(409, "conflict", "at revision 3"));
  EXPECT_THAT(author("POST", "development", R"({"baseRevision": 3, "baseHash": 7})"),
              IsError(422, "invalid", "baseHash"));

  const HttpResponse applied = author("POST", "development", current);
  EXPECT_EQ(json_at(applied.text(), "/operation/state"), "live");
  EXPECT_EQ(development("/operation"), json_at(applied.text(), "/operation"));
  EXPECT_EQ(development("/active/revision"), "3");
  EXPECT_EQ(development("/history/count"), "1");
  const std::string snapshot = concat("data/development/revisions/", hash_of(yard_with_crate(2)), ".json.gz");
  EXPECT_EQ(development("/history/bytes"), concat(file_size(folder / snapshot)));
  EXPECT_EQ(read("/api/rooms/default/health", "/hash"), hash_of(yard()));
}

TEST_F(Routes, AModelIsTakenOnlyIfItHasItsHashAndImports) {
  serve_editor();
  const std::string model = triangle_model();
  const std::string route = "assets/" + sha256(model).hex();
  EXPECT_THAT(author("PUT", route, "other"), IsError(422, "invalid", sha256("other").hex()));
  EXPECT_EQ(author("PUT", "assets/" + sha256("junk").hex(), "junk").status, 422);
  EXPECT_EQ(author("HEAD", route).status, 404);
  EXPECT_EQ(author("PUT", route, model).status, 200);
  EXPECT_EQ(author("GET", route).text(), model);
  EXPECT_THAT(get("/api/content/" + sha256(model).hex()), IsError(404, "not_found", "no revision"));
}

TEST_F(Routes, ARetainedRevisionAndItsPartsAreServedEvenAfterARestart) {
  serve_editor();
  folder.write("sail.gltf", triangle_model());
  const std::string revision =
      "/api/development/revisions/" + json_at(apply(yard_with_sail("file", "sail.gltf")).out, "/hash");
  const std::string manifest(get("/api/development/content/manifest").text());
  EXPECT_EQ(sha256(manifest).hex(), read("/api/development/health", "/contentHash"));
  ASSERT_EQ(apply(yard()).code, 0);
  serve_editor();

  for (const std::string& hash : {json_at(manifest, "/places/0/sha256"), in_catalog(manifest, "/models/0/sha256"),
                                  in_catalog(manifest, "/models/0/cooked")}) {
    const HttpResponse part = get("/api/content/" + hash);
    EXPECT_EQ(sha256(part.text()).hex(), hash);
    EXPECT_THAT(part.headers.get("cache-control"), HasSubstr("immutable"));
  }
  EXPECT_EQ(get(revision + "/content").text(), manifest);
  EXPECT_EQ(sha256(get(revision + "/world").text()).hex(), json_at(manifest, "/hash"));
  EXPECT_EQ(sha256(get(revision + "/content?place=y%61rd").text()).hex(), json_at(manifest, "/places/0/sha256"));
  EXPECT_EQ(sha256(get(revision + "/content?model=sail").text()).hex(), in_catalog(manifest, "/models/0/sha256"));
  EXPECT_THAT(get(revision + "/content?place=moon"), IsError(404, "not_found", "moon"));
  EXPECT_THAT(get(revision + "/content?model=%ff"), IsError(404, "not_found", "no model"));
  EXPECT_THAT(get(revision + "/content?place=yard&model=sail"), IsError(400, "bad_request", "not both"));
  EXPECT_EQ(get(concat("/api/rooms/default/revisions/", json_at(manifest, "/hash"), "/content")).status, 404);
  EXPECT_EQ(get("/api/development/revisions/latest/content").status, 404);
}

TEST_F(Routes, PagesComeWithTheirTypeCachingAndPolicy) {
  const std::string wasm(4000, 'w');
  folder.write("web/assets/engine-1a2b.wasm", wasm);
  folder.write("web/editor.html", "<h1>Edit</h1>");
  serve_editor();

  const HttpResponse page = get("/?development=1");
  EXPECT_EQ(page.text(), "<h1>Play</h1>");
  EXPECT_EQ(page.headers.get("content-type"), "text/html; charset=utf-8");
  EXPECT_EQ(page.headers.get("cache-control"), "no-cache");
  EXPECT_THAT(page.headers.get("content-security-policy"), HasSubstr("script-src 'self' 'wasm-unsafe-eval';"));
  const Headers cached = {{"if-none-match", std::string(page.headers.get("etag"))}};
  EXPECT_EQ(get("/", cached).status, 304);
  folder.write("web/index.html", "<h1>Rebuilt</h1>");
  EXPECT_EQ(get("/", cached).text(), "<h1>Rebuilt</h1>");
  EXPECT_EQ(get("/editor.html").text(), "<h1>Edit</h1>");

  const HttpResponse engine = get("/assets/engine-1a2b.wasm", {{"accept-encoding", "br;q=0, gzip;q=0.8"}});
  EXPECT_EQ(engine.headers.get("content-type"), "application/wasm");
  EXPECT_EQ(engine.headers.get("content-encoding"), "gzip");
  EXPECT_THAT(engine.headers.get("cache-control"), HasSubstr("immutable"));
  EXPECT_EQ(as_text(must(gunzip(*engine.body, wasm.size()))), wasm);
  EXPECT_EQ(get("/assets/engine-1a2b.wasm", {{"accept-encoding", "gzip;q=0"}}).text(), wasm);
  EXPECT_EQ(get("/assets/engine-1a2b.wasm", {{"accept-encoding", "gzip, br"}}).headers.get("content-encoding"), "br");
}

TEST_F(Routes, AMistypedAddressIsAPageForABrowserAndJsonForAScript) {
  serve({});
  const Headers browser = {{"accept", "text/html,application/xhtml+xml,*/*;q=0.8"}};
  const HttpResponse page = get("/<b>edtor", browser);
  EXPECT_EQ(page.status, 404);
  EXPECT_THAT(page.headers.get("content-type"), StartsWith("text/html"));
  EXPECT_THAT(page.text(), testing::AllOf(HasSubstr("&lt;b&gt;edtor"), HasSubstr(R"(<a href="/">)")));
  EXPECT_THAT(get("/edtor"), IsError(404, "not_found", "edtor"));
  EXPECT_THAT(get("/api/edtor", browser), IsError(404, "not_found", "edtor"));
}

TEST_F(Routes, NoPathLeadsOutOfThePages) {
  create_symlink(folder / "world.json", folder / "web/link.json");
  serve({});
  for (const std::string& target : Words{"/../world.json", "/%2e%2e/world.json", "/..%2fworld.json", "/link.json",
                                         "/index.html%00", "/" + (folder / "world.json").native(), "//"}) {
    EXPECT_THAT(get(target), IsError(404, "not_found", "there is nothing at")) << target;
  }
}

TEST_F(Routes, ABadRequestIsToldWhy) {
  serve_editor();
  const HttpResponse wrong_method = author("DELETE", "draft");
  EXPECT_THAT(wrong_method, IsError(405, "method_not_allowed", "GET, PUT"));
  EXPECT_EQ(wrong_method.headers.get("allow"), "GET, PUT");
  EXPECT_THAT(post("/nowhere"), IsError(404, "not_found", "/nowhere"));
  EXPECT_THAT(get("/room/default"), IsError(426, "upgrade_required", "WebSocket"));
  EXPECT_THAT(get("/", {{"cookie", std::string(20'000, 'c')}}), IsError(431, "headers_too_large", "16384"));
  EXPECT_THAT(author("PUT", "draft", std::string(kMaxDocumentBytes + 5000, ' ')), IsError(413, "too_large", "at most"));

  const auto answer_to = [&](std::string_view request) {
    const RawSocket socket(address.port);
    socket.write(request);
    return socket.read_head();
  };
  EXPECT_THAT(answer_to("hello?\r\n\r\n"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(answer_to("POST /api/development/session HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2000\r\n" +
                        std::string(0x2000, ' ')),
              StartsWith("HTTP/1.1 413"));
}

TEST_F(Routes, OneConnectionCarriesManyRequests) {
  serve({});
  const RawSocket socket(address.port);
  socket.write("HEAD / HTTP/1.1\r\n\r\n");
  EXPECT_THAT(socket.read_head(), HasSubstr("Content-Length: 13\r\n"));
  socket.write("POST /api/rooms/default/session HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n");
  EXPECT_THAT(socket.read_head(), StartsWith("HTTP/1.1 100"));
  socket.write("{}");
  EXPECT_THAT(socket.read_head(), StartsWith("HTTP/1.1 200"));
}

}  // namespace
}  // namespace dw
