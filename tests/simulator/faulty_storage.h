#pragma once

#include "oracle.h"
#include "storage/files/file_archive.h"
#include "storage/files/sqlite.h"
#include "storage/sql/sql_store.h"
#include "support/simulated_disk.h"

namespace dw {

/// The production ledger and archive, on a database and a disk that go wrong at random.
class FaultyStorage final : public SimulatedStorage, private Sql {
 public:
  FaultyStorage(Oracle& oracle, std::string_view first_document, uint64_t seed);

  /// Whether the document is now safe to propose.
  bool retain(std::string_view document);
  void lose_power();
  /// Another process takes the room, while the one that had it runs on. The next claim() is that other's.
  void usurp();

  SimulatedLedger claim() override;
  Result<> write(const Commit& commit) override;
  Result<std::vector<PlayerRecord>> find_players(std::span<const Digest> token_hashes) override;
  Result<> check_retained(const Digest& document) override;

  /// One in this many writes goes wrong; zero for none.
  uint32_t odds = 0;

 private:
  enum class Fault { None, Statement, UnknownButWritten, UnknownAndLost };

  Result<> execute(std::string_view sql, std::span<const SqlValue> values, const OnRow& on_row) override;
  Result<> transact(const Work& work) override;
  Result<> read_consistently(const Work& work) override { return work(); }
  bool strikes() { return odds != 0 && random_.one_in(odds); }

  Oracle& oracle_;
  Random random_;
  std::unique_ptr<Sqlite> database_;
  SqlStore ledger_{*this};
  Fault fault_ = Fault::None;
  bool was_written_ = false;
  std::optional<StoredRoom> usurper_;
  SimulatedDisk disk_;
  std::unique_ptr<Archive> archive_;
};

}  // namespace dw
