#include "storage/files/data_folder.h"

#include <sqlite3.h>

#include "storage/files/sqlite.h"
#include "support/results.h"
#include "support/scratch_folder.h"

namespace dw {
namespace {

/// While it lives, SQLite's logs are on a real disk that can be told to fail.
class FailingLog {
 public:
  static inline int write_status = SQLITE_OK;
  static inline int sync_status = SQLITE_OK;

  FailingLog() : vfs_(*sqlite3_vfs_find(nullptr)) {
    real_open = vfs_.xOpen;
    vfs_.zName = "failing";
    vfs_.xOpen = open;
    sqlite3_vfs_register(&vfs_, 1);
  }
  ~FailingLog() {
    write_status = sync_status = SQLITE_OK;
    sqlite3_vfs_unregister(&vfs_);
  }

 private:
  static int open(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* out_flags) {
    const int status = real_open(vfs, name, file, flags, out_flags);
    if (status != SQLITE_OK || (flags & SQLITE_OPEN_WAL) == 0) return status;
    real = failing = *file->pMethods;
    failing.xWrite = [](sqlite3_file* log, const void* bytes, int count, sqlite3_int64 offset) {
      return write_status != SQLITE_OK ? write_status : real.xWrite(log, bytes, count, offset);
    };
    failing.xSync = [](sqlite3_file* log, int how) {
      return sync_status != SQLITE_OK ? sync_status : real.xSync(log, how);
    };
    file->pMethods = &failing;
    return status;
  }

  static inline decltype(sqlite3_vfs::xOpen) real_open;
  static inline sqlite3_io_methods real;
  static inline sqlite3_io_methods failing;
  sqlite3_vfs vfs_;
};

TEST(SqliteLedger, TellsADefiniteFailureFromAnAmbiguousOne) {
  const ScratchFolder folder;
  const FailingLog log;
  const auto database = must(Sqlite::open(folder / "ledger.sqlite", sqlite_migrations()));
  const auto ledger = std::make_unique<SqlStore>(*database);
  must(ledger->create_room("inn", {}));
  const Commit commit{.epoch = must(ledger->claim_room("inn")).epoch, .head = RoomHead{.revision = 2}};

  FailingLog::write_status = SQLITE_FULL;
  EXPECT_THAT(ledger->commit("inn", commit), FailsWith(ErrorCode::Unavailable, "disk is full"));
  FailingLog::write_status = SQLITE_OK;
  EXPECT_EQ(must(ledger->find_head("inn")), RoomHead{});
  EXPECT_TRUE(ledger->commit("inn", commit));

  // That this is noticed also shows that every commit syncs the log.
  FailingLog::sync_status = SQLITE_IOERR_FSYNC;
  EXPECT_THAT(ledger->commit("inn", {.epoch = commit.epoch + 1, .state = {{1}}}),
              FailsWith(ErrorCode::Ambiguous, "I/O error"));
}

TEST(Sqlite, UndoesATransactionThatFailsPartWay) {
  const ScratchFolder folder;
  const auto database =
      must(Sqlite::open(folder / "test.sqlite", std::array{std::string("CREATE TABLE t (n UNIQUE)")}));
  const auto insert = [&] { return database->run("INSERT INTO t VALUES (1)"); };
  EXPECT_THAT(database->transact([&] { return insert().and_then(insert); }),
              FailsWith(ErrorCode::Unavailable, "UNIQUE"));
  EXPECT_TRUE(database->transact(insert));
}

TEST(Sqlite, AStatementGoesOnWhileItsReaderRunsTheSameAndManyOthers) {
  const auto database =
      must(Sqlite::open(":memory:", std::array{std::string("CREATE TABLE t (n); INSERT INTO t VALUES (1), (2), (3)")}));
  constexpr std::string_view kAbove = "SELECT n FROM t WHERE n > ? ORDER BY n";
  const auto count_above = [&](const SqlRow& row) {
    for (uint64_t other = 0; other < 300; ++other)
      EXPECT_EQ(must(database->first(concat("SELECT ", other), {}, number_column)), other);
    return must(database->rows(kAbove, {row.number(0)}, number_column)).size();
  };
  for (int round = 0; round < 2; ++round)
    EXPECT_THAT(must(database->rows(kAbove, {uint64_t{0}}, count_above)), testing::ElementsAre(2, 1, 0));
}

TEST(DataFolder, RefusesANewerFormatUntouched) {
  const ScratchFolder folder;
  const std::vector<std::string> newer(sqlite_migrations().size() + 1, "CREATE TABLE IF NOT EXISTS a (n)");
  std::ignore = must(Sqlite::open(folder / "ledger.sqlite", newer));
  const Path temporary = folder.write(concat("development/revisions/writing-", sha256("").hex(), ".tmp"), "half");
  const std::string before = folder.read("ledger.sqlite");

  const auto refusal = FailsWith(ErrorCode::Incompatible, concat("format ", newer.size(), ", from a newer Darkwind"));
  EXPECT_THAT(DataFolder::open(folder.path()), refusal);
  EXPECT_THAT(DataFolder::look_at(folder.path()), refusal);
  EXPECT_TRUE(folder.read("ledger.sqlite") == before);
  EXPECT_TRUE(exists(temporary));
}

TEST(DataFolder, NamesALedgerThatIsNoDatabase) {
  const ScratchFolder folder;
  folder.write("ledger.sqlite", std::string(4096, 'x'));
  EXPECT_THAT(DataFolder::open(folder.path()), FailsWith(ErrorCode::Corrupt, "ledger.sqlite"));
}

TEST(DataFolder, HasOneUserAtATimeAndKeepsItsKey) {
  const ScratchFolder folder;
  auto first = must(DataFolder::open(folder / "new/data"));
  const std::string key = must(first->editor_key());
  EXPECT_EQ(key.size(), 48);
  EXPECT_THAT(DataFolder::open(folder / "new/data"), FailsWith(ErrorCode::Conflict, "another server"));

  first.reset();
  EXPECT_EQ(must(must(DataFolder::open(folder / "new/data"))->editor_key()), key);
  EXPECT_NE(must(must(DataFolder::open(folder / "other"))->editor_key()), key);
  using std::filesystem::perms;
  EXPECT_EQ(status(folder / "new/data/editor-key").permissions(), perms::owner_read | perms::owner_write);
}

TEST(DataFolder, RefusesALinkInTheArchiveAndLeavesIt) {
  for (const std::string& name : {sha256("{}").hex() + ".json", concat("writing-", sha256("").hex(), ".tmp")}) {
    const ScratchFolder folder;
    must(DataFolder::open(folder.path()));
    const Path link = folder / "development/revisions" / name;
    create_symlink(folder.write("elsewhere", "{}"), link);
    EXPECT_THAT(DataFolder::open(folder.path()), FailsWith(ErrorCode::Corrupt, name + " is a link"));
    EXPECT_TRUE(is_symlink(link));
  }
}

TEST(LocalFileSystem, NeverOverwritesAndNeverFollowsALink) {
  const ScratchFolder folder;
  FileSystem& files = local_file_system();
  must(files.write_new(folder / "file", as_bytes("one")));
  EXPECT_FALSE(files.write_new(folder / "file", as_bytes("two")));
  EXPECT_THAT(files.read(folder / "file", 2), FailsWith(ErrorCode::Limit, "has 3 bytes"));
  create_symlink(folder / "file", folder / "link");
  EXPECT_FALSE(files.read(folder / "link", 3));
  EXPECT_EQ(as_text(must(read_named_file(folder / "link", 3))), "one");
}

}  // namespace
}  // namespace dw
