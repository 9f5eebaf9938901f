// The avatars that players upload.

#include "components/characters/avatar.h"
#include "public_world.h"
#include "support/sample_models.h"

namespace dw {
namespace {

std::string bundled(std::string_view file) {
  return std::string(as_text(must(read_named_file(in_repository(concat("games/darkwind/models/", file)), SIZE_MAX))));
}

class Uploading : public PublicWorldTest {
 protected:
  void open(bool takes_uploads, Words flags = {}) {
    folder.write("hero.glb", bundled("traveler.glb"));
    folder.write("world.json", yard("", concat(R"("models": [{"id": "hero", "file": "hero.glb"}],
      "traveler": {"model": "hero"})",
                                               takes_uploads ? R"(, "avatarUploads": true)" : "")));
    start(std::move(flags));
    token = open_session("default");
  }

  HttpResponse own(std::string method, std::string body = {}) const {
    return send({std::move(method), "/api/rooms/default/avatar", {{"darkwind-token", token}}, std::move(body)});
  }

  ScriptedPlayer come_as(const std::string& who) const {
    return {address.port, who, "default", "", "127.0.0.1", upload_id(sha256(fox))};
  }

  std::string token;
  std::string fox = bundled("fox.vrm");
  std::string cooked = "/api/avatars/" + sha256(fox).hex();
};

TEST_P(Uploading, IsOffByDefault) {
  open(false);
  EXPECT_THAT(own("PUT", fox), IsError(403, "forbidden", "does not take"));
  EXPECT_EQ(get(cooked).status, 404);
}

TEST_P(Uploading, OnlyItsOwnerWearsItAndItOutlastsARestartUntilDeleted) {
  open(true);
  EXPECT_THAT(send({"PUT", "/api/rooms/default/avatar", {}, fox}), IsError(403, "forbidden", "only a player"));
  EXPECT_EQ(json_at(own("PUT", fox).text(), "/sha256"), sha256(fox).hex());
  start();
  EXPECT_EQ(json_at(own("GET").text(), "/sha256"), sha256(fox).hex());
  const Model model = must(decode_model(as_bytes(get(cooked).text())));
  EXPECT_EQ(std::tuple(model.anatomy.springs.size(), model.anatomy.blink.size(), model.anatomy.mouth.size()),
            std::tuple(6UZ, 1UZ, 1UZ));
  EXPECT_EQ(come_as(token).avatar(), upload_id(sha256(fox)));
  EXPECT_EQ(come_as(open_session("default")).avatar(), "");

  EXPECT_EQ(own("DELETE").status, 200);
  EXPECT_EQ(get(cooked).status, 404);
  EXPECT_EQ(come_as(token).avatar(), "");
}

TEST_P(Uploading, RealAvatarsFitTheBudget) {
  DW_NEEDS_SAMPLE_MODELS();
  open(true);
  for (const char* name : {"vrm/Crimsom-vrm0.vrm", "vrm/debug_robot-vrm1.vrm", "humanoid/AIAN_F_1_Casual.glb"}) {
    const Bytes file = must(read_named_file(sample_art(name), SIZE_MAX));
    EXPECT_THAT(own("PUT", std::string(as_text(file))).text(), testing::HasSubstr(sha256(file).hex())) << name;
  }
}

TEST_P(Uploading, ARefusalNamesItsCauseAndKeepsTheEarlierOne) {
  DW_NEEDS_SAMPLE_MODELS();
  open(true, {"--avatar-megabytes", "1"});
  ASSERT_EQ(own("PUT", fox).status, 200);
  EXPECT_THAT(own("PUT", bundled("bench.glb")).text(), testing::HasSubstr("not a humanoid"));
  EXPECT_EQ(own("PUT", fox.substr(0, 9000)).status, 422);
  const Bytes knight = must(read_named_file(sample_model("kaykit/Knight.glb"), SIZE_MAX));
  const HttpResponse refused = own("PUT", std::string(as_text(knight)));
  EXPECT_EQ(std::pair(refused.status, refused.text().contains("no space")), std::pair(422, true));
  EXPECT_EQ(json_at(own("GET").text(), "/sha256"), sha256(fox).hex());
}

TEST_P(Uploading, AModeratorRemovesItFromTheRoomAndForGood) {
  open(true);
  ASSERT_EQ(own("PUT", fox).status, 200);
  const ScriptedPlayer ada = come_as(token);
  const std::string account = json_at(
      send({"POST", "/api/me/register", {}, R"({"name": "Mo", "password": "a long walk home"})"}).text(), "/token");
  const auto remove = [&] {
    return send({"DELETE", "/api/moderation/avatars/" + sha256(fox).hex(), {{"darkwind-token", account}}, ""}).status;
  };
  EXPECT_EQ(remove(), 403);
  ASSERT_EQ(author("POST", "moderators", R"({"name": "mo"})").status, 200);
  EXPECT_EQ(remove(), 200);
  EXPECT_THAT(ada.await<ChatLine>().text, testing::HasSubstr("removed your avatar"));
  EXPECT_EQ(get(cooked).status, 404);
  EXPECT_THAT(own("PUT", fox), IsError(403, "forbidden", "moderator"));
  EXPECT_EQ(at("audit", "/entries/0/action"), "avatar.remove");
}

INSTANTIATE_TEST_SUITE_P(, Uploading, testing::Bool(), storage_name);

}  // namespace
}  // namespace dw
