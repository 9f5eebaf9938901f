#include "simulation/saves/progress.h"

#include "reflect/codec.h"

namespace dw {
namespace {

template <class... Kinds>
struct KindsOfRow {
  static bool includes(const RowValue& value) { return (std::holds_alternative<Kinds>(value) || ...); }

  static std::vector<Row> owned_by(const State& state, PlayerId player) {
    std::vector<Row> rows;
    const auto add = [&](const auto& owned) {
      for (const auto& [key, row] : owned) rows.push_back({key, row.value, row.revision});
    };
    (add(state.owned_by<Kinds>(player)), ...);
    return rows;
  }
};

using ProgressKinds = KindsOfRow<ScriptValue, Versioned, Stack, Best>;

}  // namespace

bool is_progress(const Row& row) { return row.key.player != PlayerId{} && ProgressKinds::includes(row.value); }

std::vector<Row> progress_of(const State& state, PlayerId player) { return ProgressKinds::owned_by(state, player); }

StateRecord progress_record_of(Row row) {
  row.key.player = {};
  row.revision = 0;
  return record_of(row);
}

Result<std::vector<Row>> decode_progress(std::span<const StateRecord> records, PlayerId player) {
  std::vector<Row> rows;
  for (const StateRecord& record : records) {
    std::optional<Row> row = decode<Row>(record.value);
    if (!row || !ProgressKinds::includes(row->value) || progress_record_of(*row).key != record.key)
      return fail(ErrorCode::Corrupt, "the progress is damaged");
    row->key.player = player;
    rows.push_back(*std::move(row));
  }
  return rows;
}

}  // namespace dw
