#include "base/gzip.h"
#include "core/limits.h"
#include "storage/files/file_archive.h"
#include "storage/files/file_assets.h"
#include "support/results.h"
#include "support/simulated_disk.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;
using Fault = SimulatedDisk::Fault;

constexpr std::string_view kOld = R"({"title":"old"})";
constexpr std::string_view kPlain = R"({"title":"plain"})";
constexpr std::string_view kNew = R"({"title":"new"})";

std::string plain_name(std::string_view document) { return sha256(document).hex() + ".json"; }
std::string packed_name(std::string_view document) { return plain_name(document) + ".gz"; }

std::unique_ptr<Archive> open_archive(SimulatedDisk& disk, ArchiveLimits limits = {}) {
  return must(open_file_archive(disk, "/data/revisions", limits));
}

TEST(FileArchive, WritesSyncsReadsBackRenamesAndSyncsTheFolder) {
  SimulatedDisk disk;
  const auto archive = open_archive(disk);
  disk.take_steps();
  must(archive->put(kNew));

  EXPECT_THAT(disk.take_steps(), ElementsAre("write", "sync_file", "read", "rename", "sync_folder"));
  EXPECT_THAT(disk.names(), ElementsAre(packed_name(kNew)));
  EXPECT_EQ(as_text(must(gunzip(disk.bytes_of(packed_name(kNew)), 100))), kNew);
  EXPECT_EQ(must(archive->usage()).bytes, disk.bytes_of(packed_name(kNew)).size());
}

TEST(FileArchive, ReadsAPlainSnapshotAndCompactsItAtTheNextUpdate) {
  SimulatedDisk disk;
  disk.plant(plain_name(kPlain), as_bytes(kPlain));
  const auto archive = open_archive(disk);
  EXPECT_EQ(must(archive->read(sha256(kPlain))), kPlain);
  EXPECT_THAT(disk.names(), ElementsAre(plain_name(kPlain)));

  must(archive->put(kNew));
  EXPECT_THAT(disk.names(), UnorderedElementsAre(packed_name(kPlain), packed_name(kNew)));
  EXPECT_EQ(must(archive->read(sha256(kPlain))), kPlain);
}

TEST(FileArchive, ReconcilesBothFormatsFromWhicheverIsSound) {
  for (const std::string& damaged : {plain_name(kPlain), packed_name(kPlain), std::string("neither")}) {
    SimulatedDisk disk;
    disk.plant(plain_name(kPlain), as_bytes(kPlain));
    disk.plant(packed_name(kPlain), gzip(as_bytes(kPlain)));
    disk.plant(damaged, as_bytes("torn"));
    const auto archive = open_archive(disk);
    EXPECT_EQ(must(archive->usage()).count, 1);
    EXPECT_EQ(must(archive->read(sha256(kPlain))), kPlain);

    must(archive->put(kNew));
    EXPECT_THAT(disk.names(), testing::Not(testing::Contains(plain_name(kPlain))));
    EXPECT_EQ(must(archive->read(sha256(kPlain))), kPlain);
  }
}

TEST(FileArchive, NamesADamagedSnapshotKeepsItAndStillTakesOthers) {
  SimulatedDisk disk;
  disk.plant(plain_name(kPlain), as_bytes("torn"));
  disk.plant(packed_name(kOld), gzip(as_bytes("another document")));
  const auto archive = open_archive(disk);
  must(archive->put(kNew));
  EXPECT_THAT(archive->read(sha256(kPlain)), FailsWith(ErrorCode::Corrupt, plain_name(kPlain)));
  EXPECT_THAT(archive->read(sha256(kOld)), FailsWith(ErrorCode::Corrupt, packed_name(kOld)));

  for (const std::string_view document : {kPlain, kOld}) {
    must(archive->put(document));
    EXPECT_EQ(must(archive->read(sha256(document))), document);
  }
}

TEST(FileArchive, BoundsADocumentAt16MiBAfterInflation) {
  const std::string largest(kMaxDocumentBytes, ' ');
  const std::string bomb = largest + ' ';
  SimulatedDisk disk;
  disk.plant(packed_name(bomb), gzip(as_bytes(bomb)));
  const auto archive = open_archive(disk);
  EXPECT_THAT(archive->read(sha256(bomb)), FailsWith(ErrorCode::Corrupt, "inflates to more than"));
  EXPECT_THAT(archive->put(bomb), FailsWith(ErrorCode::Limit, "limit"));
  must(archive->put(largest));
  EXPECT_EQ(must(archive->read(sha256(largest))).size(), kMaxDocumentBytes);
}

TEST(FileArchive, WhenFullRefusesAdditionsButTakesWhatItHolds) {
  const uint64_t two = gzip(as_bytes(kOld)).size() + gzip(as_bytes(kPlain)).size();
  for (const ArchiveLimits limits : {ArchiveLimits{.max_snapshots = 2}, ArchiveLimits{.max_bytes = two}}) {
    SimulatedDisk disk;
    const auto archive = open_archive(disk, limits);
    must(archive->put(kOld));
    must(archive->put(kPlain));
    EXPECT_THAT(archive->put(kNew), FailsWith(ErrorCode::Limit, "the archive is full"));
    EXPECT_TRUE(archive->put(kOld));
    EXPECT_THAT(disk.names(), UnorderedElementsAre(packed_name(kOld), packed_name(kPlain)));
  }
}

TEST(FileArchive, IsLimitedByDefaultByBytesAlone) {
  SimulatedDisk disk;
  const auto archive = open_archive(disk);
  for (int i = 0; i < 1025; ++i) must(archive->put(concat(i)));
  EXPECT_EQ(disk.names().size(), 1025);
  EXPECT_EQ(ArchiveLimits{}.max_bytes, uint64_t{4} << 30);
}

TEST(FileArchive, KeepsNothingThatTheDiskGarbled) {
  SimulatedDisk disk;
  const auto archive = open_archive(disk);
  disk.garble_writes();
  EXPECT_THAT(archive->put(kNew), FailsWith(ErrorCode::Unavailable, "other bytes"));
  EXPECT_THAT(disk.names(), testing::IsEmpty());
  EXPECT_FALSE(must(archive->contains(sha256(kNew))));
}

TEST(FileArchive, RemovesOnlyItsOwnTemporaryFiles) {
  SimulatedDisk disk;
  disk.plant(concat("writing-", sha256("any").hex(), ".tmp"), as_bytes("half"));
  disk.plant("writing-notes.tmp", as_bytes("mine"));
  EXPECT_EQ(must(open_archive(disk)->usage()).count, 0);
  EXPECT_THAT(disk.names(), ElementsAre("writing-notes.tmp"));
}

TEST(FileArchive, RemovesBothCopiesOfASnapshotForGoodAndSoMakesRoom) {
  SimulatedDisk disk;
  disk.plant(plain_name(kPlain), as_bytes(kPlain));
  disk.plant(packed_name(kPlain), gzip(as_bytes(kPlain)));
  const auto archive = open_archive(disk, {.max_snapshots = 1});
  EXPECT_EQ(archive->bytes_of(sha256(kPlain)), kPlain.size() + gzip(as_bytes(kPlain)).size());

  must(archive->remove(sha256(kPlain)));
  EXPECT_THAT(archive->read(sha256(kPlain)), FailsWith(ErrorCode::NotFound, "holds no revision"));
  must(archive->put(kNew));
  EXPECT_THAT(disk.names(), ElementsAre(packed_name(kNew)));
}

TEST(FileArchive, ReadingNamesADamagedSnapshotUnlessItsOtherCopyIsSound) {
  SimulatedDisk disk;
  disk.plant(plain_name(kPlain), as_bytes(kPlain));
  disk.plant(packed_name(kPlain), as_bytes("torn"));
  disk.plant(plain_name(kOld), as_bytes("torn"));
  disk.plant(packed_name(kNew), gzip(as_bytes(kOld)));
  const auto archive = open_archive(disk);
  EXPECT_EQ(must(archive->read(sha256(kPlain))), kPlain);
  EXPECT_THAT(archive->read(sha256(kOld)), FailsWith(ErrorCode::Corrupt, plain_name(kOld)));
  EXPECT_THAT(archive->read(sha256(kNew)), FailsWith(ErrorCode::Corrupt, packed_name(kNew)));
}

enum class Aftermath { Retry, Restart, PowerLoss, PowerLossKeepingNames };

/// Opens an archive with one compressed and one plain snapshot, and puts a third while one step fails.
/// Gives false once `step` is past the last one.
bool survives_fault(int step, Fault fault, Aftermath aftermath) {
  SCOPED_TRACE(concat("step ", step, ", fault ", int(fault), ", aftermath ", int(aftermath)));
  SimulatedDisk disk;
  disk.plant(packed_name(kOld), gzip(as_bytes(kOld)));
  disk.plant(plain_name(kPlain), as_bytes(kPlain));
  disk.fail_step(step, fault);
  auto archive = open_file_archive(disk, "/data/revisions").value_or(nullptr);
  const bool acknowledged = archive && archive->put(kNew);
  disk.recover();

  if (aftermath >= Aftermath::PowerLoss) disk.lose_power(aftermath == Aftermath::PowerLossKeepingNames);
  if (aftermath != Aftermath::Retry || !archive) archive = open_archive(disk);
  EXPECT_EQ(must(archive->read(sha256(kOld))), kOld);
  EXPECT_EQ(must(archive->read(sha256(kPlain))), kPlain);
  if (acknowledged || must(archive->contains(sha256(kNew)))) EXPECT_EQ(must(archive->read(sha256(kNew))), kNew);

  must(archive->put(kNew));
  disk.lose_power(false);
  archive = open_archive(disk);
  EXPECT_THAT(disk.names(), UnorderedElementsAre(packed_name(kOld), packed_name(kPlain), packed_name(kNew)));
  for (const std::string_view document : {kOld, kPlain, kNew})
    EXPECT_EQ(must(archive->read(sha256(document))), document);
  return disk.has_faulted();
}

TEST(FileArchive, LosesNothingWhicheverStepFails) {
  using enum Aftermath;
  for (const Fault fault : {Fault::Refused, Fault::Unacknowledged, Fault::Dead}) {
    for (const Aftermath aftermath : {Retry, Restart, PowerLoss, PowerLossKeepingNames}) {
      int steps = 0;
      while (survives_fault(steps, fault, aftermath)) ++steps;
      // Three to open, seven to compact and five to add.
      EXPECT_EQ(steps, 15);
    }
  }
}

TEST(FileAssets, AreDurableOnceARetryIsAcknowledged) {
  for (const Fault fault : {Fault::Refused, Fault::Unacknowledged, Fault::Dead}) {
    for (int step = 1; step <= 5; ++step) {
      SimulatedDisk disk;
      const auto assets = must(open_file_assets(disk, "/data/assets"));
      disk.fail_step(step, fault);
      EXPECT_FALSE(assets->put(as_bytes("model")));
      disk.recover();
      must(assets->put(as_bytes("model")));
      disk.lose_power(false);
      EXPECT_EQ(as_text(must(assets->read(sha256("model")))), "model");
    }
  }
}

TEST(FileAssets, NameADamagedModelAndTakeItAgain) {
  SimulatedDisk disk;
  disk.plant(sha256("model").hex(), as_bytes("torn"));
  const auto assets = must(open_file_assets(disk, "/data/assets"));
  EXPECT_THAT(assets->read(sha256("model")), FailsWith(ErrorCode::Corrupt, "is damaged"));
  must(assets->put(as_bytes("model")));
  EXPECT_TRUE(assets->read(sha256("model")));
}

TEST(Gzip, RefusesWhatIsCutShortOrFollowedByMore) {
  Bytes packed = gzip(as_bytes(kNew));
  EXPECT_THAT(gunzip(ByteView(packed).first(packed.size() - 1), 100), FailsWith(ErrorCode::Corrupt, "damaged"));
  packed.push_back(0);
  EXPECT_THAT(gunzip(packed, 100), FailsWith(ErrorCode::Corrupt, "damaged"));
}

}  // namespace
}  // namespace dw
