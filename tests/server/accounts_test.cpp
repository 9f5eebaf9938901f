#include "accounts/accounts.h"

#include <future>

#include "accounts/credentials.h"
#include "cluster.h"
#include "reflect/json.h"
#include "scripted_player.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;

constexpr const char* kPassword = "seven paper lanterns";
constexpr const char* kNextPassword = "a kettle in the rain";

/// Someone at a device.
struct Device {
  std::string token{};
  std::string address = "198.51.100.1";
};

struct Made : Device {
  std::string name;
  std::vector<std::string> codes;
};

Device stranger(uint64_t number) { return {.address = concat("203.0.113.", number)}; }

class AccountsTest : public ClusterTest {
 protected:
  HttpResponse ask(const Device& device, std::string_view route, const json::object& body = {}) const {
    return send({"POST", concat("/api/me/", route), headers_of(device), canonical_json(body)});
  }
  std::string me(const Device& device, std::string_view pointer) const {
    return json_at(get("/api/me", headers_of(device)).text(), pointer);
  }
  HttpResponse sign_in(const Device& device, std::string_view name, std::string_view password = kPassword) const {
    return ask(device, "sign-in", {{"name", name}, {"password", password}});
  }
  HttpResponse recover(const Device& device, std::string_view name, std::string_view code) const {
    return ask(device, "recover", {{"name", name}, {"code", code}, {"password", kNextPassword}});
  }
  HttpResponse try_register(const Device& device, std::string_view name, std::string_view password) const {
    return ask(device, "register", {{"name", name}, {"password", password}});
  }

  Made make(const Device& device, std::string_view name, std::string_view password = kPassword) const {
    const HttpResponse response = try_register(device, name, password);
    Made made{{device_of(response).token, device.address}, json_at(response.text(), "/account/name"), {}};
    for (size_t i = 0; i < kRecoveryCodes; ++i)
      made.codes.push_back(json_at(response.text(), concat("/recoveryCodes/", i)));
    return made;
  }
  static Device device_of(const HttpResponse& response) {
    if (response.status != 200) throw std::runtime_error(std::string(response.text()));
    return {json_at(response.text(), "/token")};
  }

  /// A guest who has taken the yard's "lamp".
  Device guest_with_lamp() const {
    const Device guest{open_session("default")};
    ScriptedPlayer(address.port, guest.token, "default").act(Take{"lamp"});
    return guest;
  }
  bool has_lamp(const Device& device) const {
    const Device resumed = device_of(post("/api/rooms/default/session?resume=1", headers_of(device)));
    return ScriptedPlayer(address.port, resumed.token, "default").owns("lamp");
  }

  static Headers headers_of(const Device& device) {
    return from(device.address, {{std::string(kTokenHeader), device.token}});
  }

  void SetUp() override { folder.write("world.json", yard(pickup("lamp"))); }
};

/// On the data folder, and on PostgreSQL.
class StoredAccounts : public AccountsTest, public testing::WithParamInterface<bool> {
 protected:
  void SetUp() override {
    AccountsTest::SetUp();
    if (GetParam()) location = {"--database", RealPostgres::shared().create_database()};
    serve(location);
  }

  Words location;
};

INSTANTIATE_TEST_SUITE_P(, StoredAccounts, testing::Bool(),
                         [](const auto& each) { return each.param ? "Postgres" : "Folder"; });

TEST_P(StoredAccounts, AGuestKeepsWhatTheyHaveAndFindsItOnAnotherDevice) {
  EXPECT_EQ(me({}, "/token"), "null");
  const Device guest = guest_with_lamp();
  EXPECT_EQ(me(guest, "/guest"), "true");
  const Made ada = make(guest, "  Zoe\u0308  Ada ", "cafe\u0301 in the rain");
  EXPECT_EQ(ada.token, guest.token);
  EXPECT_THAT(ada.name, MatchesRegex("Zo\u00eb Ada#[0-9]{4}"));
  EXPECT_EQ(me(guest, "/guest"), "false");
  EXPECT_THAT(try_register(guest, "Ada", kPassword), IsError(409, "conflict", "signed in already"));

  const Device phone = device_of(sign_in({}, "ZO\u00cb \uff41da", "caf\u00e9 in the rain"));
  EXPECT_NE(phone.token, guest.token);
  EXPECT_TRUE(has_lamp(phone));
  const std::string cookie(get("/api/me", headers_of(phone)).headers.get("set-cookie"));
  EXPECT_EQ(json_at(get("/api/me", {{"cookie", cookie.substr(0, cookie.find(';'))}}).text(), "/account/name"),
            ada.name);
}

TEST_P(StoredAccounts, NothingTellsWhetherANameHasAnAccount) {
  const Made ada = make({}, "Ada");
  EXPECT_THAT(sign_in({}, "Ada", kNextPassword), IsError(403, "forbidden", "wrong"));
  EXPECT_EQ(sign_in({}, "Ada", kNextPassword).text(), sign_in({}, "Nobody").text());
  EXPECT_EQ(sign_in({}, ada.name, kNextPassword).text(), sign_in({}, "Ada#1").text());
  EXPECT_EQ(recover({}, "Ada", "0000-0000-0000-0000").text(), recover({}, "Nobody", ada.codes[0]).text());

  const Made namesake = make({}, "ada", kNextPassword);
  EXPECT_EQ(me(device_of(sign_in({}, "Ada")), "/account/name"), ada.name);
  EXPECT_EQ(me(device_of(sign_in({}, "Ada", kNextPassword)), "/account/name"), namesake.name);
}

TEST_P(StoredAccounts, NamesakesWithOnePasswordAreAskedForTheirNumber) {
  const Made ada = make({}, "Ada");
  EXPECT_THAT(try_register({}, "ada", kPassword), IsError(409, "conflict", "sign in instead"));
  const Made namesake = make({}, "Ada", kNextPassword);
  ASSERT_EQ(ask(namesake, "password", {{"password", kNextPassword}, {"newPassword", kPassword}}).status, 200);
  EXPECT_THAT(sign_in({}, "Ada"), IsError(409, "conflict", ada.name));
  for (const std::string& name : {ada.name, namesake.name})
    EXPECT_EQ(me(device_of(sign_in({}, name)), "/account/name"), name);
}

TEST_P(StoredAccounts, SigningOutEndsOneDeviceOrAllAndTheirPlay) {
  const Made ada = make(guest_with_lamp(), "Ada");
  const Device phone = device_of(sign_in({}, "Ada"));
  const Device tablet = device_of(sign_in({}, "Ada"));
  // Its token is the one that the identity was made from.
  EXPECT_EQ(ask(ada, "sign-out").status, 200);
  EXPECT_EQ(me(ada, "/token"), "null");
  EXPECT_FALSE(has_lamp(ada));
  EXPECT_TRUE(has_lamp(phone));

  const ScriptedPlayer playing(address.port, phone.token, "default");
  EXPECT_EQ(ask(tablet, "sign-out", {{"everywhere", true}}).status, 200);
  EXPECT_THAT(playing.read_close(), HasSubstr("signed out"));
  for (const Device& device : {phone, tablet}) EXPECT_EQ(me(device, "/token"), "null");
  EXPECT_THAT(ask(tablet, "sign-out", {{"everywhere", true}}), IsError(401, "unauthorized", "not signed in"));
  EXPECT_TRUE(has_lamp(device_of(sign_in({}, "Ada"))));
}

TEST_P(StoredAccounts, ANewPasswordTakesTheOldOneAndSignsOtherDevicesOut) {
  const Made ada = make({}, "Ada");
  const Device phone = device_of(sign_in({}, "Ada"));
  EXPECT_THAT(ask(ada, "password", {{"newPassword", kNextPassword}}), IsError(422, "invalid", "password: give"));
  EXPECT_THAT(ask(ada, "password", {{"password", "a guess"}, {"newPassword", kNextPassword}}),
              IsError(403, "forbidden", "wrong"));
  EXPECT_EQ(device_of(ask(ada, "password", {{"password", kPassword}, {"newPassword", kNextPassword}})).token,
            ada.token);
  EXPECT_EQ(me(ada, "/account/recoveryCodes"), "10");
  EXPECT_EQ(me(phone, "/token"), "null");
  EXPECT_EQ(sign_in({}, "Ada").status, 403);
  EXPECT_EQ(sign_in({}, "Ada", kNextPassword).status, 200);
}

TEST_F(AccountsTest, WhoRecoversAnAccountIsNotSentAwayWithWhoeverHadIt) {
  start_all(RealPostgres::shared().create_database());
  const Made ada = make(guest_with_lamp(), "Ada");
  const ScriptedPlayer intruder(address.port, ada.token, "default");
  use(holder("default") + 1);
  const Device owner = device_of(recover({}, "Ada", ada.codes[0]));
  EXPECT_FALSE(must(database->finds("SELECT 1 FROM notices")));
  EXPECT_THAT(intruder.read_close(), HasSubstr("password has changed"));
  EXPECT_TRUE(has_lamp(owner));
}

TEST_P(StoredAccounts, ARecoveryCodeWorksOnceHoweverItIsTyped) {
  const Made ada = make(guest_with_lamp(), "Ada");
  EXPECT_THAT(ask({}, "recover", {{"name", "Ada"}, {"code", ada.codes[0]}, {"password", "short"}}),
              IsError(422, "invalid", "password: use 8"));
  std::string typed = concat(' ', to_lower(ada.codes[0]), '\n');
  std::ranges::replace(typed, '-', ' ');
  const Device phone = device_of(recover({}, "ada", typed));
  EXPECT_TRUE(has_lamp(phone));
  EXPECT_EQ(me(phone, "/account/recoveryCodes"), "9");
  EXPECT_EQ(me(ada, "/token"), "null");
  EXPECT_EQ(sign_in({}, "Ada").status, 403);
  EXPECT_THAT(recover({}, "Ada", ada.codes[0]), IsError(403, "forbidden", "has been used"));

  const HttpResponse renewed = ask(phone, "recovery-codes", {{"password", kNextPassword}});
  EXPECT_EQ(recover({}, "Ada", ada.codes[1]).status, 403);
  const auto race = [&] { return recover({}, ada.name, json_at(renewed.text(), "/recoveryCodes/9")).status; };
  std::future<int> other = std::async(std::launch::async, race);
  EXPECT_THAT((std::array{race(), other.get()}), testing::UnorderedElementsAre(200, 403));
}

TEST_P(StoredAccounts, APlayerExportsTheirDataAndDeletesIt) {
  EXPECT_THAT(get("/api/me/export"), IsError(401, "unauthorized", "nothing of yours"));
  const Device guest = guest_with_lamp();
  EXPECT_EQ(json_at(get("/api/me/export", headers_of(guest)).text(), "/account"), "null");
  const Made ada = make(guest, "Ada");
  const Made bob = make({open_session("default")}, "Bob");
  const HttpResponse file = get("/api/me/export", headers_of(ada));
  EXPECT_THAT(file.headers.get("content-disposition"), HasSubstr("attachment"));
  EXPECT_EQ(json_at(file.text(), "/account/name"), ada.name);
  EXPECT_EQ(json_at(file.text(), "/journeys/0/room"), "default");
  EXPECT_THAT(file.text(), Not(HasSubstr("Bob")));

  EXPECT_EQ(ask(ada, "delete", {{"password", kNextPassword}}).status, 403);
  const ScriptedPlayer playing(address.port, ada.token, "default");
  EXPECT_EQ(ask(ada, "delete", {{"password", kPassword}}).status, 200);
  EXPECT_THAT(playing.read_close(), HasSubstr("deleted"));
  EXPECT_EQ(sign_in({}, "Ada").status, 403);
  EXPECT_EQ(recover({}, "Ada", ada.codes[0]).status, 403);
  const Device leaver{open_session("default")};
  EXPECT_EQ(ask(leaver, "delete").status, 200);

  // A room that stops writes what it still has.
  server->stop(SIGTERM);
  serve(location);
  for (const Device& device : {guest, leaver}) EXPECT_EQ(me(device, "/token"), "null");
  EXPECT_EQ(me(bob, "/account/name"), bob.name);
}

TEST_P(StoredAccounts, BackupAndRestoreKeepAccountsOnTheOtherKindOfStorage) {
  const Made ada = make(guest_with_lamp(), "Ada");
  const Device left = device_of(sign_in({}, "Ada"));
  ASSERT_EQ(ask(left, "sign-out").status, 200);
  const Words in_folder = {"--data-dir", folder / "data"};
  const Words to = GetParam() ? in_folder : Words{"--database", RealPostgres::shared().create_database()};
  const auto run = [&](Words command, const Words& where) {
    command.append_range(where);
    const Exit exit = darkwind(command);
    EXPECT_EQ(exit.code, 0) << exit.err;
  };
  run({"backup", folder / "backup"}, GetParam() ? location : in_folder);
  server.reset();
  run({"restore", folder / "backup"}, to);
  run({"verify"}, to);

  serve(GetParam() ? Words{} : to);
  EXPECT_EQ(me(ada, "/account/name"), ada.name);
  EXPECT_EQ(me(left, "/token"), "null");
  EXPECT_TRUE(has_lamp(device_of(sign_in({}, "Ada"))));
  EXPECT_EQ(recover({}, "Ada", ada.codes[3]).status, 200);
}

TEST_P(StoredAccounts, OneAddressGetsFewTriesAtANameAndShutsNobodyElseOut) {
  make({}, "Ada");
  for (const std::string_view name : {"Ada", "Nobody"}) {
    for (uint64_t i = 0; i < kMaxTriesOfNameFromAddress; ++i)
      ASSERT_EQ(sign_in(stranger(1), name, "a guess").status, 403);
    for (uint64_t i = 0; i < kMaxTriesOfName; ++i) {
      ASSERT_THAT(sign_in(stranger(1), to_lower(name)), IsError(429, "too_many", "too many tries; wait"));
    }
  }
  EXPECT_EQ(sign_in(stranger(1), "Ada").headers.get("retry-after"), "300");
  EXPECT_EQ(sign_in(stranger(2), "Ada").status, 200);
}

TEST_F(AccountsTest, TriesAreCountedAcrossServersAndStrangersCannotLockTheOwnerOut) {
  start_all(RealPostgres::shared().create_database());
  const Made ada = make({}, "Ada");
  for (uint64_t i = 1; i < kMaxTriesOfName; ++i) {
    use(i);
    ASSERT_EQ(sign_in(stranger(i), "Ada", "a guess").status, 403);
  }
  // A right guess is now answered as a wrong one is.
  EXPECT_THAT(sign_in(stranger(100), "Ada"), IsError(429, "too_many", "recovery code"));
  EXPECT_THAT(sign_in(stranger(101), "Ada", "a guess"), IsError(429, "too_many", "recovery code"));
  EXPECT_EQ(try_register(stranger(102), "Ada", kPassword).status, 429);
  EXPECT_EQ(sign_in({.address = ada.address}, "Ada").status, 200);
  EXPECT_EQ(recover(stranger(103), "Ada", ada.codes[0]).status, 200);

  EXPECT_EQ(sign_in(stranger(104), "Ada", kNextPassword).status, 429);
  must(database->write("UPDATE try_counts SET until_ms = until_ms - ?", {sql_time(kTryWindowMs)}));
  EXPECT_EQ(sign_in(stranger(104), "Ada", kNextPassword).status, 200);
  EXPECT_EQ(must(database->first("SELECT COUNT(*) FROM try_counts", {}, number_column)), 3U);
}

TEST_F(AccountsTest, OneAddressGetsFewTriesInAllAndASignedInDeviceFewAtThePassword) {
  serve({});
  const Made ada = make({}, "Ada");
  for (uint64_t i = 0; i < kMaxTriesOfNameFromAddress; ++i) {
    ASSERT_EQ(ask({ada.token, stranger(i + 2).address}, "delete", {{"password", "a guess"}}).status, 403);
  }
  EXPECT_EQ(ask(ada, "delete", {{"password", kPassword}}).status, 429);

  for (uint64_t i = 0; i < kMaxTriesFromAddress; ++i) ASSERT_EQ(sign_in(stranger(1), concat("name", i)).status, 403);
  EXPECT_EQ(sign_in(stranger(1), "Ada").status, 429);
  EXPECT_EQ(recover(stranger(1), "Ada", ada.codes[0]).status, 429);
  EXPECT_EQ(try_register(stranger(1), "Bob", kPassword).status, 429);
}

TEST_F(AccountsTest, NeitherTheLogNorTheDataFolderHoldsASecretOrAnAddress) {
  serve({});
  const Made ada = make({}, "Ada");
  EXPECT_EQ(sign_in(stranger(77), "typed in the wrong field").status, 403);
  const Device phone = device_of(recover({}, "Ada", ada.codes[0]));
  const Exit exit = server->stop(SIGTERM);
  std::string kept = exit.out + exit.err;
  for (const auto& file : std::filesystem::directory_iterator(folder / "data")) {
    if (file.is_regular_file()) kept += folder.read("data/" + file.path().filename().native());
  }
  ASSERT_TRUE(kept.contains(ada.name));
  for (const std::string& secret : Words{kPassword, kNextPassword, ada.token, phone.token, ada.codes[0], ada.codes[1],
                                         ada.address, stranger(77).address, "wrong field"}) {
    EXPECT_FALSE(kept.contains(secret)) << secret;
  }
}

TEST_F(AccountsTest, BadInputIsRefusedWithItsCause) {
  serve({});
  for (const std::string& name :
       Words{"", " \u200b ", std::string(33, 'a'), "Ada#12", "Ada\uff03", "Ada\u202e", "A\x01"}) {
    EXPECT_THAT(try_register({}, name, kPassword), IsError(422, "invalid", "name: ")) << name;
  }
  for (const std::string& password :
       Words{"seven", std::string(129, 'a') + "bcde", "Password123!", "12345678", "abababab", "ada lovelace"}) {
    EXPECT_THAT(try_register({}, "Ada Lovelace", password), IsError(422, "invalid", "password: ")) << password;
  }
  EXPECT_THAT(ask({}, "sign-in", {{"name", "Ada"}, {"password", 7}}), IsError(422, "invalid", "expected text"));
  EXPECT_THAT(sign_in({}, "Ada#"), IsError(422, "invalid", "name: "));
  EXPECT_THAT(recover({}, "Ada", "1234"), IsError(422, "invalid", "code: "));
  EXPECT_THAT(ask({}, "provider/begin"), IsError(404, "not_found", "no sign-in provider"));
  EXPECT_EQ(post("/api/me/sign-out", {{"origin", "https://elsewhere.example"}}).status, 403);
  EXPECT_THAT(make({}, "<b>'); --\U0001F980").name, testing::StartsWith("<b>'); --\U0001F980#"));
}

TEST_F(AccountsTest, TheProvidersFlagsAreChecked) {
  const auto start = [&](const Words& flags) { return darkwind(serve_arguments(flags)); };
  EXPECT_THAT(start({"--oidc-client-id", "a"}), ExitsWithError("need --oidc-issuer"));
  EXPECT_THAT(start({"--oidc-issuer", "http://127.0.0.1:1"}), ExitsWithError("needs --oidc-client-id"));
  EXPECT_THAT(start({"--oidc-issuer", "http://id.example"}), ExitsWithError("expected an https:// address"));
}

TEST(RecoveryCodes, LettersThatLookLikeDigitsAreReadAsThose) {
  EXPECT_EQ(must(hash_recovery_code("oO1l \u2013 Iabc\u00a0\uff24EFG.hjkm")),
            must(hash_recovery_code("0011-1ABC-DEFG-HJKM")));
  EXPECT_NE(must(hash_recovery_code("0011-1ABC-DEFG-HJKN")), must(hash_recovery_code("0011-1ABC-DEFG-HJKM")));
}

}  // namespace
}  // namespace dw
