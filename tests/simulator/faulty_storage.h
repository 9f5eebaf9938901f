#pragma once

#include "faulty_database.h"
#include "oracle.h"
#include "storage/files/file_archive.h"
#include "storage/files/sqlite.h"
#include "storage/sql/sql_store.h"
#include "support/simulated_disk.h"

namespace dw {

/// The production ledger and archive, on a database and a disk that go wrong at random.
class FaultyStorage final : public SimulatedStorage {
 public:
  FaultyStorage(Oracle& oracle, std::string_view first_document, uint64_t seed);

  /// Whether the document is now safe to propose.
  bool retain(std::string_view document);
  void lose_power();
  /// Another process takes the room, while the one that had it runs on. The next claim() is that other's.
  void usurp();

  SimulatedLedger claim() override;
  Result<> write(const Commit& commit) override;
  Result<std::vector<Recalled>> recall(std::span<const Digest> token_hashes) override;
  Result<> check_retained(const Digest& document) override;

  FaultyDatabase database;

 private:
  Oracle& oracle_;
  Random random_;
  SqlStore ledger_{database};
  std::optional<StoredRoom> usurper_;
  SimulatedDisk disk_;
  std::unique_ptr<Archive> archive_;
};

}  // namespace dw
