#pragma once

#include "core/random.h"
#include "storage/files/sqlite.h"

namespace dw {

/// SQLite in memory, whose writes go wrong at random.
class FaultyDatabase final : public Sql {
 public:
  explicit FaultyDatabase(uint64_t seed) : random_(seed) {}

  /// Runs one transaction, which may fail part-way, or end unknown.
  template <class Write>
  auto risk(Write write) {
    fault_ = strikes() ? static_cast<Fault>(1 + random_.below(3)) : Fault::None;
    auto outcome = write();
    fault_ = Fault::None;
    return outcome;
  }
  /// Of the last transaction, whatever it reported.
  bool was_written() const { return was_written_; }
  bool strikes() { return odds != 0 && random_.one_in(odds); }

  Result<> execute(std::string_view sql, std::span<const SqlValue> values, const OnRow& on_row) override {
    if (fault_ == Fault::Statement && random_.one_in(3)) return fail(ErrorCode::Unavailable, "the disk is full");
    return database_->execute(sql, values, on_row);
  }

  Result<> transact(const Work& work) override {
    if (std::exchange(is_in_transaction_, true)) return work();
    const auto unknown = [] { return Result<>(fail(ErrorCode::Ambiguous, "the sync failed")); };
    const Result<> outcome =
        database_->transact([&] { return fault_ == Fault::UnknownAndLost ? work().and_then(unknown) : work(); });
    is_in_transaction_ = false;
    was_written_ = outcome.has_value();
    return fault_ == Fault::UnknownButWritten ? outcome.and_then(unknown) : outcome;
  }

  Result<> read_consistently(const Work& work) override { return work(); }

  /// One in this many writes goes wrong; zero for none.
  uint32_t odds = 0;

 private:
  enum class Fault { None, Statement, UnknownButWritten, UnknownAndLost };

  Random random_;
  std::unique_ptr<Sqlite> database_ = Sqlite::open(":memory:", sqlite_migrations()).value();
  Fault fault_ = Fault::None;
  bool is_in_transaction_ = false;
  bool was_written_ = false;
};

}  // namespace dw
