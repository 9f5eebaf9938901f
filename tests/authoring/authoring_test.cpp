#include <future>
#include <latch>

#include "authoring/drafting.h"
#include "storage/files/data_folder.h"
#include "support/results.h"
#include "support/scratch_folder.h"
#include "support/triangle_model.h"

namespace dw {
namespace {

/// The outcome of something that was queued.
template <class Value>
class Outcome {
 public:
  Done<Value> done() {
    return [promise = promise_](Result<Value> result) { promise->set_value(std::move(result)); };
  }
  Result<Value> wait() { return promise_->get_future().get(); }

 private:
  std::shared_ptr<std::promise<Result<Value>>> promise_ = std::make_shared<std::promise<Result<Value>>>();
};

class Authoring : public testing::Test {
 protected:
  Result<DraftStamp> save(uint64_t base, std::string_view world) {
    Outcome<DraftStamp> outcome;
    drafting.save({base}, must(read_document(world)), outcome.done());
    return outcome.wait();
  }

  Result<Revision> select(uint64_t base, const Digest& hash) {
    Outcome<Revision> outcome;
    drafting.select(base, hash, outcome.done());
    return outcome.wait();
  }

  const std::string model = triangle_model();
  const std::string sail_world = yard_with_sail("sha256", sha256(model).hex());
  ScratchFolder folder;
  std::unique_ptr<DataFolder> data = must(DataFolder::open(folder / "data"));
  Stores stores = data->stores();
  Library library{stores};
  Drafting drafting{stores, library};
};

TEST_F(Authoring, OfSavesOnOneBaseOnlyTheFirstWins) {
  std::array<Outcome<DraftStamp>, 4> saves;
  for (int i = 0; i < 4; ++i) drafting.save({0}, must(read_document(yard_with_crate(i))), saves[i].done());

  const DraftStamp first = must(saves[0].wait());
  for (int i = 1; i < 4; ++i) EXPECT_THAT(saves[i].wait(), FailsWith(ErrorCode::Conflict, "at revision 1, not 0"));
  EXPECT_EQ(first.hash, must(read_document(yard_with_crate(0))).hash);
  EXPECT_GT(first.saved_at_ms, 1'700'000'000'000);
  EXPECT_THAT(must(stores.drafts.history(9)), testing::ElementsAre(first));
}

TEST_F(Authoring, AWorldThatDoesNotCompileIsNotSaved) {
  EXPECT_THAT(save(0, yard(R"({"id": "rock", "position": [1, 2]})")),
              FailsWith(ErrorCode::Invalid, "places[0].objects[1].position"));
  EXPECT_TRUE(must(stores.drafts.history(9)).empty());
}

TEST_F(Authoring, ADraftMayNameOnlyModelsThatAreStored) {
  EXPECT_THAT(save(0, sail_world), FailsWith(ErrorCode::Invalid, "models[0]"));
  EXPECT_THAT(library.assets().add(AssetKind::Model, sha256("other"), as_bytes(model)),
              FailsWith(ErrorCode::Invalid, "SHA-256"));
  EXPECT_FALSE(library.assets().add(AssetKind::Model, sha256("no model"), as_bytes("no model")));
  EXPECT_TRUE(is_empty(folder / "data/assets"));

  must(library.assets().add(AssetKind::Model, sha256(model), as_bytes(model)));
  EXPECT_TRUE(save(0, sail_world));
}

TEST_F(Authoring, SelectingTakesExactlyTheSavedDraftAndArchivesIt) {
  const DraftStamp first = must(save(0, yard()));
  const DraftStamp second = must(save(1, yard_with_crate(1)));
  EXPECT_THAT(select(1, first.hash), FailsWith(ErrorCode::Conflict, "at revision 2"));
  EXPECT_THAT(select(2, first.hash), FailsWith(ErrorCode::Conflict, second.hash.hex()));
  EXPECT_EQ(must(stores.development.usage()).count, 0);

  EXPECT_EQ(must(select(2, second.hash)).head().document, second.hash);
  EXPECT_THAT(must(stores.development.list()), testing::ElementsAre(second.hash));
}

TEST_F(Authoring, PartsArePublicOnlyOnceRetainedAndThenEvenAfterARestart) {
  must(library.assets().add(AssetKind::Model, sha256(model), as_bytes(model)));
  const DraftStamp draft = must(save(0, sail_world));
  EXPECT_THAT(library.read_part(sha256(model)), FailsWith(ErrorCode::NotFound, "no revision"));
  EXPECT_THAT(library.open_retained(stores.development, draft.hash), FailsWith(ErrorCode::NotFound, "no revision"));

  const SharedWorld world = must(select(1, draft.hash)).world;
  Library restarted(stores);
  for (const Digest& part : {sha256(model), world->assets[0].cooked.hash, world->places[0].hash}) {
    EXPECT_EQ(sha256(*must(restarted.read_part(part))), part);
  }
}

TEST_F(Authoring, AModelIsCookedOnceForAllRevisions) {
  must(library.assets().add(AssetKind::Model, sha256(model), as_bytes(model)));
  const SharedWorld one = must(library.compile(must(read_document(sail_world))));
  std::string retitled = sail_world;
  retitled.replace(retitled.find("Test"), 4, "Best");
  const SharedWorld two = must(library.compile(must(read_document(retitled))));
  EXPECT_NE(one, two);
  EXPECT_EQ(one->assets[0].cooked.bytes, two->assets[0].cooked.bytes);
  EXPECT_EQ(one->content->places[0].place, two->content->places[0].place);
}

TEST_F(Authoring, AnAssetsOwnBytesAreStoredOnceHoweverManyNameIt) {
  constexpr std::string_view kMark = "only the file has this";
  std::string marked = model;
  marked.insert(1, concat(R"("extras": ")", kMark, R"(", )"));
  for (const char* name : {"a", "b"}) folder.write(concat("game/", name, ".gltf"), marked);
  for (const char* models :
       {R"([{"id": "a", "file": "a.gltf"}])", R"([{"id": "c", "file": "a.gltf"}, {"id": "b", "file": "b.gltf"}])"}) {
    must(drafting.seed(
        must(read_world_file(folder.write("game/world.json", yard("", concat(R"("models": )", models)))))));
  }
  const auto holds_it = [&](const std::filesystem::directory_entry& entry) {
    return entry.is_regular_file() && as_text(must(read_named_file(entry.path(), SIZE_MAX))).contains(kMark);
  };
  EXPECT_EQ(std::ranges::count_if(std::filesystem::recursive_directory_iterator(folder / "data"), holds_it), 1);
}

TEST_F(Authoring, SeedingPacksModelsBesideTheFileAndCanStartOver) {
  folder.write("game/models/sail.gltf", model);
  const WorldFile file =
      must(read_world_file(folder.write("game/world.json", yard_with_sail("file", "models/sail.gltf"))));
  EXPECT_EQ(must(drafting.seed(file)).number, 1);
  EXPECT_EQ(must(drafting.seed(file)).number, 2);
  EXPECT_TRUE(stores.assets.read(file.document.assets.at(0).hash));
  EXPECT_TRUE(must(stores.published.contains(file.document.hash)));
  EXPECT_THAT(read_world_file(folder.write("world.json", yard_with_sail("file", "sail.gltf"))),
              FailsWith(ErrorCode::Invalid, "world.json: models[0].file"));
}

TEST_F(Authoring, APublishedPartOutlivesTheRevisionThatTheIndexNames) {
  const SharedWorld world = must(library.compile(must(read_document(yard()))));
  must(library.retain(stores.published, world));
  must(stores.parts.record(sha256("a pruned revision"), std::array{world->places[0].hash}));
  EXPECT_EQ(must(library.read_part(world->places[0].hash)), world->places[0].bytes);
}

TEST(DraftWatch, TellsOfANewerSaveOrElseGivesUpInTime) {
  std::vector<uint64_t> told;
  const auto tell = [&](const DraftStamp& stamp) { told.push_back(stamp.revision); };
  DraftWatch patient(std::chrono::hours(1));
  patient.await_newer({.revision = 1}, tell);
  patient.announce({.revision = 1});
  EXPECT_TRUE(told.empty());
  patient.announce({.revision = 2});
  patient.await_newer({.revision = 1}, tell);
  for (size_t i = 0; i <= kMaxDraftWatchers; ++i) patient.await_newer({.revision = 3}, tell);
  EXPECT_THAT(told, testing::ElementsAre(2, 2, 3));

  Outcome<DraftStamp> outcome;
  DraftWatch hasty(std::chrono::milliseconds(1));
  hasty.await_newer({.revision = 7}, outcome.done());
  EXPECT_EQ(must(outcome.wait()).revision, 7);
}

TEST(ByteCache, DropsWhatHasLongBeenIdleWhenSomethingIsAdded) {
  ByteCache<int> cache(25'000, /*max_idle=*/{});
  cache.put(sha256("first"), 1, 1);
  cache.put(sha256("second"), 2, 1);
  EXPECT_EQ(cache.find(sha256("first")), std::nullopt);
  EXPECT_EQ(cache.find(sha256("second")), 2);
}

TEST(ByteCache, DropsTheLeastRecentlyUsedToStayUnderItsLimit) {
  ByteCache<int> cache(25'000);
  cache.put(sha256("a"), 1, 10'000);
  cache.put(sha256("b"), 2, 10'000);
  EXPECT_EQ(cache.find(sha256("a")), 1);
  cache.put(sha256("c"), 3, 10'000);
  EXPECT_EQ(cache.find(sha256("b")), std::nullopt);

  EXPECT_EQ(cache.put(sha256("huge"), 4, 30'000), 4);
  EXPECT_EQ(cache.find(sha256("huge")), std::nullopt);
  EXPECT_EQ(cache.put(sha256("a"), 5, 10'000), 1);
}

TEST(WorkQueue, RefusesAtOnceWhenTooManyAreWaiting) {
  std::latch started(1);
  std::latch release(1);
  WorkQueue queue(1, 1);
  std::array<Outcome<int>, 3> outcomes;
  const auto block = [&] {
    started.count_down();
    release.wait();
    return 1;
  };
  queue.submit(block, outcomes[0].done());
  started.wait();
  queue.submit([] { return 2; }, outcomes[1].done());
  queue.submit([] { return 3; }, outcomes[2].done());
  EXPECT_THAT(outcomes[2].wait(), FailsWith(ErrorCode::Unavailable, "busy"));
  release.count_down();
  EXPECT_EQ(must(outcomes[1].wait()), 2);
}

}  // namespace
}  // namespace dw
