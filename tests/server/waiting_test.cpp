// Slow work holds up only those who need it. Here it is slow because one read from the disk hangs.

#include <future>

#include "faulty_server.h"
#include "http/router.h"

namespace dw {
namespace {

class Waiting : public FaultyServerTest {
 protected:
  Waiting() {
    start();
    folder.write("sail.gltf", triangle_model());
    EXPECT_EQ(apply(yard_with_sail("file", "sail.gltf")).code, 0);
  }

  /// More than there are threads to answer them. Each has been read once this returns.
  void send_many(std::string_view line, std::string_view body = "") {
    for (size_t i = 0; i < 2 * kRequestWorkers; ++i) {
      held.emplace_back(address.port)
          .write(concat(line, " HTTP/1.1\r\nAuthorization: Bearer ", kKey, "\r\nContent-Length: ", body.size(),
                        "\r\n\r\n", body));
    }
    wait_until("the read hangs", [&] { return faults->struck.load(); });
    EXPECT_EQ(get("/healthz").status, 200);
  }

  void expect_play_in(const std::string& room) const {
    EXPECT_EQ(get("/").status, 200);
    EXPECT_EQ(get("/api/content/" + read("/api/rooms/" + room + "/content/manifest", "/places/0/sha256")).status, 200);
    EXPECT_EQ(ScriptedPlayer(address.port, open_session(room), room).player, PlayerId{1});
  }

  void release() {
    faults->kind = Kind::None;
    for (const RawSocket& socket : held) EXPECT_THAT(socket.read_head(), testing::StartsWith("HTTP/1.1 200"));
  }

  std::deque<RawSocket> held;
};

TEST_F(Waiting, ARoomThatIsSlowToOpenHoldsUpNeitherTheStartNorAnotherRoom) {
  save(yard_with_crate(1));
  const std::string small = json_at(author("POST", "playtests", R"({"revision": 3})").text(), "/id");
  aim_at("data/assets/");
  start(Kind::HangInRead);
  send_many("POST /api/development/session");
  EXPECT_EQ(get("/readyz").status, 200);
  expect_play_in(small);
  release();
}

TEST_F(Waiting, FirstDownloadsOfOneModelHoldUpNoOtherDownload) {
  const std::string model = read("/api/development/world", "/models/0/sha256");
  aim_at("data/assets/");
  arm(Kind::HangInRead, 0);
  send_many("GET /api/content/" + model);
  expect_play_in("development");
  release();
}

TEST_F(Waiting, CreatorsMergesHoldUpNeitherPlayersNorTheAtelier) {
  aim_at("data/draft/");
  arm(Kind::HangInRead, 0);
  send_many("POST /api/authoring/merge", R"({"base": 1, "mine": 2})");
  expect_play_in("development");
  EXPECT_EQ(development("/active/revision"), "2");
  release();
}

}  // namespace
}  // namespace dw
