// What every implementation of the interfaces in stores.h must do. To test another, add it to Backends.

#include <future>

#include "room/limits.h"
#include "simulation/saves/journey.h"
#include "storage/files/data_folder.h"
#include "storage/postgres/shared_database.h"
#include "support/real_services.h"
#include "support/results.h"
#include "support/scratch_folder.h"

namespace dw {
namespace {

using testing::ElementsAre;

class EmbeddedBackend {
 public:
  /// Closes what was open, as a restart would.
  Stores open(StorageLimits limits = {}) {
    data_.reset();
    data_ = must(DataFolder::open(folder_.path(), limits));
    return data_->stores();
  }

 private:
  ScratchFolder folder_;
  std::unique_ptr<DataFolder> data_;
};

class PostgresBackend {
 public:
  Stores open(StorageLimits limits = {}) { return (database_ = must(SharedDatabase::open(url_, limits)))->stores(); }

 private:
  std::string url_ = RealPostgres::shared().create_database();
  std::unique_ptr<SharedDatabase> database_;
};

template <class Backend>
class Conformance : public testing::Test, public Backend {};
using Backends = testing::Types<EmbeddedBackend, PostgresBackend>;
TYPED_TEST_SUITE(Conformance, Backends);

RoomHead head(uint64_t revision) { return {revision, sha256(concat("document", revision)), sha256(concat(revision))}; }

PlayerRecord player(uint32_t id, Bytes journey) {
  return {PlayerId{id}, sha256(concat("token", id)), head(1).document, std::move(journey)};
}

std::vector<PlayerRecord> players_of(Ledger& ledger, std::string_view room) {
  std::vector<PlayerRecord> players;
  const uint32_t last = std::to_underlying(must(ledger.claim_room(room)).last_player);
  for (uint32_t id = 1; id <= last; ++id) players.push_back(must(ledger.find_player(room, PlayerId{id})).value());
  return players;
}

Draft draft(uint64_t revision, const std::string& text) {
  return {{revision, sha256(text), 1'700'000'000'000, "Åsa", "'; --"}, text};
}

TYPED_TEST(Conformance, ARoomIsCreatedOnce) {
  Ledger& ledger = this->open().ledger;
  EXPECT_EQ(must(ledger.find_head("inn")), std::nullopt);
  EXPECT_THAT(ledger.claim_room("inn"), FailsWith(ErrorCode::NotFound, "inn"));
  must(ledger.create_room("inn", head(1)));
  EXPECT_THAT(ledger.create_room("inn", head(2)), FailsWith(ErrorCode::Conflict, "inn"));

  const StoredRoom room = must(ledger.claim_room("inn"));
  EXPECT_EQ(room.head, head(1));
  EXPECT_TRUE(room.state.header.empty() && players_of(ledger, "inn").empty());
}

TYPED_TEST(Conformance, ACommitIsKeptWholeAndApartFromOtherRooms) {
  Ledger& ledger = this->open().ledger;
  must(ledger.create_room("inn", head(1)));
  must(ledger.create_room("mill", head(1)));
  const Epoch epoch = must(ledger.claim_room("inn")).epoch;
  must(ledger.commit("inn", {epoch, {}, {{1}}, false, {player(2, {0, 255}), player(1, {7})}}));
  must(ledger.commit("inn", {epoch, {}, {{0, 2}}, false, {player(1, {})}}));

  Ledger& reopened = this->open().ledger;
  const StoredRoom inn = must(reopened.claim_room("inn"));
  EXPECT_EQ(inn.epoch, epoch + 1);
  EXPECT_THAT(inn.state.header, ElementsAre(0, 2));
  EXPECT_THAT(players_of(reopened, "inn"), ElementsAre(player(1, {}), player(2, {0, 255})));
  EXPECT_TRUE(players_of(reopened, "mill").empty());
}

TYPED_TEST(Conformance, RecordsAreWrittenErasedAndReplacedByKeyInTheirOwnRoomOnly) {
  Ledger& ledger = this->open().ledger;
  const StateRecord odd{std::string("é\t\0'", 5), {0}};
  for (const char* room : {"inn", "mill", "well"}) {
    must(ledger.create_room(room, head(1)));
    must(ledger.commit(room, {.state = {.records = {{"a", {1}}, {"b", {2}}, odd}}}));
  }
  must(ledger.commit("inn", {.state = {.records = {{"a", {}}, {"b", {3}}, {"c", {}}}}}));
  must(ledger.commit("mill", {.state = {.records = {{"c", {4}}}}, .replaces_state = true}));
  EXPECT_FALSE(ledger.commit("well", {.epoch = 9, .replaces_state = true}));

  const auto records_of = [&](const char* room) { return must(ledger.claim_room(room)).state.records; };
  EXPECT_THAT(records_of("inn"), testing::UnorderedElementsAre(StateRecord{"b", {3}}, odd));
  EXPECT_THAT(records_of("mill"), ElementsAre(StateRecord{"c", {4}}));
  EXPECT_EQ(records_of("well").size(), 3U);
}

TYPED_TEST(Conformance, PlayersAreFoundByTokenOrIdInTheirOwnRoomOnly) {
  Ledger& ledger = this->open().ledger;
  must(ledger.create_room("inn", head(1)));
  must(ledger.create_room("mill", head(1)));
  must(ledger.commit("inn", {.players = {player(1, {1}), player(2, {2}), player(3, {3})}}));
  std::vector asked{player(3, {}).identity, player(1, {}).identity};
  while (asked.size() < kMaxRecalledTokens) asked.push_back(sha256(concat("stranger", asked.size())));

  EXPECT_THAT(must(ledger.find_players("inn", asked)), testing::UnorderedElementsAre(player(1, {1}), player(3, {3})));
  EXPECT_TRUE(must(ledger.find_players("mill", asked)).empty());
  EXPECT_EQ(must(ledger.find_player("inn", PlayerId{2})), player(2, {2}));
  EXPECT_EQ(must(ledger.find_player("inn", PlayerId{4})), std::nullopt);
  EXPECT_EQ(must(ledger.find_player("mill", PlayerId{2})), std::nullopt);
}

TYPED_TEST(Conformance, ANewHeadRebasesOrRestartsEveryJourneyOfItsRoom) {
  Ledger& ledger = this->open().ledger;
  const Journey begun{.name = "Ada", .coat = 2, .receipts = {IntentId{7}}};
  Journey under_way = begun;
  under_way.whereabouts = Whereabouts{.place = "yard"};
  const Bytes damaged = {1, 2, 3};
  std::vector players{player(1, damaged)};
  for (uint32_t id = 2; id <= 2500; ++id) players.push_back(player(id, encode_journey(under_way)));
  for (const char* room : {"inn", "mill", "well"}) {
    must(ledger.create_room(room, head(1)));
    must(ledger.commit(room, {.players = players}));
  }
  must(ledger.commit("mill", {.head = head(2), .journeys = JourneyFate::Rebased}));
  must(ledger.commit("well", {.head = head(2), .players = {players.back()}, .journeys = JourneyFate::Restarted}));

  EXPECT_TRUE(players_of(ledger, "inn") == players);
  for (PlayerRecord& record : players) record.document = head(2).document;
  EXPECT_TRUE(players_of(ledger, "mill") == players);
  for (PlayerRecord& record : std::span(players).subspan(1)) record.journey = encode_journey(begun);
  EXPECT_TRUE(players_of(ledger, "well") == players);
}

TYPED_TEST(Conformance, TheDocumentsInUseAreTheHeadsAndThoseOfJourneys) {
  Ledger& ledger = this->open().ledger;
  must(ledger.create_room("inn", head(2)));
  must(ledger.create_room("mill", head(4)));
  must(
      ledger.commit("inn", {must(ledger.claim_room("inn")).epoch, head(3), {}, false, {player(1, {}), player(2, {})}}));
  std::vector expected{head(1).document, head(3).document, head(4).document};
  std::ranges::sort(expected);
  EXPECT_EQ(must(ledger.documents_in_use()), expected);
}

TYPED_TEST(Conformance, AClaimFencesTheHolderBefore) {
  Ledger& ledger = this->open().ledger;
  must(ledger.create_room("inn", head(1)));
  const Epoch first = must(ledger.claim_room("inn")).epoch;
  EXPECT_EQ(must(ledger.claim_room("inn")).epoch, first + 1);
  EXPECT_THAT(ledger.commit("inn", {first, head(2), {{1}}, false, {player(1, {1})}}),
              FailsWith(ErrorCode::Conflict, "epoch"));

  const StoredRoom room = must(ledger.claim_room("inn"));
  EXPECT_EQ(room.head, head(1));
  EXPECT_TRUE(room.state.header.empty() && players_of(ledger, "inn").empty());
}

TYPED_TEST(Conformance, ANewHeadRaisesTheEpoch) {
  Ledger& ledger = this->open().ledger;
  must(ledger.create_room("inn", head(1)));
  const Epoch epoch = must(ledger.claim_room("inn")).epoch;
  must(ledger.commit("inn", {.epoch = epoch, .head = head(2)}));
  EXPECT_THAT(ledger.commit("inn", {.epoch = epoch}), FailsWith(ErrorCode::Conflict, "epoch"));
  EXPECT_TRUE(ledger.commit("inn", {.epoch = epoch + 1}));
  EXPECT_EQ(must(this->open().ledger.find_head("inn")), head(2));
}

TYPED_TEST(Conformance, DraftsAreSavedInOrderAndEachLeavesItsStamp) {
  Drafts& drafts = this->open().drafts;
  EXPECT_THAT(drafts.latest(), FailsWith(ErrorCode::NotFound, "no draft"));
  must(drafts.save(draft(1, "one")));
  must(drafts.save(draft(2, "två")));
  EXPECT_THAT(drafts.save(draft(2, "again")), FailsWith(ErrorCode::Conflict, "revision 2"));
  EXPECT_THAT(drafts.save(draft(4, "ahead")), FailsWith(ErrorCode::Conflict, "revision 2"));

  Drafts& reopened = this->open().drafts;
  EXPECT_EQ(must(reopened.latest()).document, "två");
  EXPECT_THAT(must(reopened.history(10)), ElementsAre(draft(2, "två").stamp, draft(1, "one").stamp));
  EXPECT_THAT(must(reopened.history(1)), ElementsAre(draft(2, "två").stamp));
  EXPECT_THAT(must(reopened.history(10, 2)), ElementsAre(draft(1, "one").stamp));
}

TYPED_TEST(Conformance, ARevisionHasOnePlaytestWhichComesWithItsRoom) {
  const Stores stores = this->open();
  must(stores.drafts.save(draft(1, "one")));
  must(stores.drafts.save(draft(2, "two")));
  const Playtest first{"inn", "The inn", 5, draft(2, "two").stamp};
  const Playtest second{"mill", "The mill", 6, draft(1, "one").stamp};
  must(stores.playtests.add_playtest(first, head(2)));
  must(stores.playtests.add_playtest(second, head(1)));
  EXPECT_THAT(stores.playtests.add_playtest({"barn", "", 7, first.source}, head(2)),
              FailsWith(ErrorCode::Conflict, "revision 2"));

  const Stores reopened = this->open();
  EXPECT_THAT(must(reopened.playtests.list_playtests()), ElementsAre(second, first));
  EXPECT_EQ(must(reopened.ledger.find_head("inn")), head(2));
  EXPECT_EQ(must(reopened.ledger.find_head("barn")), std::nullopt);
}

TYPED_TEST(Conformance, WhatIsDerivedIsFoundOnlyByItsVersion) {
  must(this->open().cooked.put(sha256("model"), sha256("1"), as_bytes("old")));
  must(this->open().cooked.put(sha256("model"), sha256("2"), as_bytes("new")));
  EXPECT_EQ(this->open().cooked.find(sha256("model"), sha256("1")), std::nullopt);
  EXPECT_EQ(this->open().cooked.find(sha256("model"), sha256("2")), to_bytes(as_bytes("new")));
}

TYPED_TEST(Conformance, EachArchiveKeepsItsOwnDocumentsOnce) {
  must(this->open().development.put("{}"));
  const Stores stores = this->open();
  must(stores.development.put("{}"));
  EXPECT_EQ(must(stores.development.read(sha256("{}"))), "{}");
  EXPECT_THAT(must(stores.development.list()), ElementsAre(sha256("{}")));
  EXPECT_EQ(must(stores.development.usage()).count, 1);
  EXPECT_THAT(stores.published.read(sha256("{}")), FailsWith(ErrorCode::NotFound, sha256("{}").hex()));
}

TYPED_TEST(Conformance, AssetsAreFoundByHash) {
  must(this->open().assets.put(as_bytes("model")));
  AssetStore& assets = this->open().assets;
  EXPECT_EQ(as_text(must(assets.read(sha256("model")))), "model");
  EXPECT_THAT(assets.read(sha256("other")), FailsWith(ErrorCode::NotFound, "has been uploaded"));
}

TYPED_TEST(Conformance, APartLeadsToTheLastDocumentThatHadIt) {
  must(this->open().parts.record(sha256("first"), std::array{sha256("kept"), sha256("dropped")}));
  PartIndex& parts = this->open().parts;
  must(parts.record(sha256("second"), std::array{sha256("kept")}));
  EXPECT_EQ(must(parts.find_document(sha256("kept"))), sha256("second"));
  EXPECT_EQ(must(parts.find_document(sha256("dropped"))), sha256("first"));
  EXPECT_EQ(must(parts.find_document(sha256("unknown"))), std::nullopt);
}

TYPED_TEST(Conformance, ACommitOfAFullRoomIsKept) {
  Ledger& ledger = this->open().ledger;
  must(ledger.create_room("inn", head(1)));
  Commit commit{.epoch = must(ledger.claim_room("inn")).epoch};
  for (uint32_t id = 1; id <= 2048; ++id) commit.players.push_back(player(id, {static_cast<uint8_t>(id)}));
  must(ledger.commit("inn", commit));
  EXPECT_TRUE(players_of(ledger, "inn") == commit.players);
}

TYPED_TEST(Conformance, OfSavesAtOnceExactlyOneWins) {
  Drafts& drafts = this->open().drafts;
  for (uint64_t revision = 1; revision <= 20; ++revision) {
    auto other = std::async(std::launch::async, [&] { return drafts.save(draft(revision, "theirs")); });
    const Result<> mine = drafts.save(draft(revision, "mine"));
    const Result<> theirs = other.get();
    EXPECT_THAT(mine ? theirs : mine, FailsWith(ErrorCode::Conflict, concat("revision ", revision)));
    EXPECT_EQ(must(drafts.latest()).document, mine ? "mine" : "theirs");
  }
}

TYPED_TEST(Conformance, AFullArchiveTakesOnlyWhatItHolds) {
  Archive& archive = this->open({.development = {.max_snapshots = 1}}).development;
  must(archive.put("{}"));
  EXPECT_THAT(archive.put("[]"), FailsWith(ErrorCode::Limit, "holds 1 of 1"));
  EXPECT_TRUE(archive.put("{}"));
  EXPECT_EQ(must(archive.bytes_of(sha256("{}"))), must(archive.usage()).bytes);
  must(archive.remove(sha256("{}")));
  EXPECT_FALSE(must(archive.contains(sha256("{}"))));
  EXPECT_TRUE(archive.put("[]"));
}

TYPED_TEST(Conformance, ARoomKeepsItsOptionsInvitationsAndSanctionsUntilItIsRemoved) {
  Directory& directory = this->open().directory;
  must(directory.add({"inn", head(1), {"Åsa's", 8, false}, 5}));
  must(directory.set_options("inn", {"", 0, true}));
  const Invitation invitation{"a", "Bo", sha256("code"), 10, 20};
  must(directory.invite("inn", invitation));
  const Sanction ban{PlayerId{3}, "Cy", false, true, sha256("address")};
  for (const Sanction& each : {ban, Sanction{.player = PlayerId{4}, .muted = true}, Sanction{.player = PlayerId{4}}}) {
    must(directory.sanction("inn", each));
  }

  Directory& reopened = this->open().directory;
  EXPECT_THAT(must(reopened.find("inn")),
              testing::FieldsAre("inn", head(1), RoomOptions{"", 0, true}, 5, false, Belonging()));
  EXPECT_THAT(must(reopened.invitations("inn", 19)), ElementsAre(invitation));
  EXPECT_THAT(must(reopened.invitations("inn", 20)), ElementsAre());
  EXPECT_THAT(must(reopened.sanctions("inn")), ElementsAre(ban));
  must(reopened.remove("inn"));
  EXPECT_THAT(reopened.find("inn"), FailsWith(ErrorCode::NotFound, "inn"));
  EXPECT_THAT(must(reopened.sanctions("inn")), ElementsAre());
}

TYPED_TEST(Conformance, AKeyIsFoundByItsHashUntilItIsRevoked) {
  const CreatorKey key{"a", "Bo", sha256("key"), 5};
  must(this->open().keys.add(key));
  CreatorKeys& keys = this->open().keys;
  EXPECT_EQ(must(keys.find(sha256("key"))), key);
  must(keys.revoke("a"));
  EXPECT_EQ(must(keys.find(sha256("key"))), std::nullopt);
  EXPECT_THAT(keys.revoke("a"), FailsWith(ErrorCode::NotFound, "no key"));
}

TYPED_TEST(Conformance, TheOldestPreviewGoesWithItsParts) {
  PreviewStore& previews = this->open().previews;
  for (size_t i = 0; i <= kMaxPreviews; ++i)
    must(previews.add({concat(i), {}, 9}, "{}", std::array{sha256(concat(i))}, 0));
  EXPECT_FALSE(must(previews.find("0", 0)) || must(previews.find_with_part(sha256("0"), 0)));
  EXPECT_EQ(must(previews.read_document(must(previews.find_with_part(sha256("1"), 0)).value())), "{}");
}

}  // namespace
}  // namespace dw
