#include "room/commits/state_writer.h"

#include "core/check.h"
#include "core/profile.h"
#include "simulation/saves/solo_save.h"

namespace dw {

StateWriter::StateWriter(const Simulation& simulation, const StoredState& stored, bool checkpoints)
    : checkpoints_(checkpoints), stored_{simulation.tick(), 0, 0, !is_all_in_header(stored)} {}

bool StateWriter::is_behind(const Simulation& simulation) const {
  const auto [tracks, props] = simulation.places().versions();
  // The clock alone is worth a write only while a delayed effect or a script may be counting on it.
  const bool is_counted = !simulation.state().all<Scheduled>().empty() || simulation.content()->has_scripts;
  const bool has_waited = is_counted && simulation.tick() != stored_.tick;
  return has_waited || tracks != stored_.tracks || props != stored_.props;
}

Commit StateWriter::write(const Simulation& simulation, std::span<const Row> rows, Simulation::Settled settled,
                          bool is_save) {
  DW_CHECK(std::ranges::all_of(rows, [&](const Row& row) { return row.revision > simulation.state().revision(); }));
  DW_ZONE();
  if (checkpoints_ || !stored_.takes_records) {
    Simulation after = simulation;
    after.apply(rows, settled);
    return write_whole(after);
  }

  const auto [tracks, props] = simulation.places().versions();
  written_ = {simulation.tick(), tracks, is_save ? props : stored_.props};
  Commit commit;
  RowRevision revision = simulation.state().revision();
  std::vector<StateRecord>& records = commit.state.records;
  if (written_.tracks != stored_.tracks) records.push_back(record_of(simulation.movement()));
  if (written_.props != stored_.props) records.push_back(record_of(simulation.movement().props, revision));
  for (const Row& row : rows) {
    records.push_back(record_of(row));
    revision = std::max(revision, row.revision);
  }
  commit.state.header = encode_header(simulation.tick(), revision);
  return commit;
}

Commit StateWriter::write_fork(const Simulation& fork, std::span<const Row> rows, bool is_restart) {
  // Its versions are its own.
  stored_.tracks = stored_.props = std::nullopt;
  return is_restart ? write_whole(fork) : write(fork, rows, {}, true);
}

Commit StateWriter::write_whole(const Simulation& simulation) {
  written_ = {simulation.tick(), simulation.places().versions().tracks, simulation.places().versions().props};
  return {.state = encode_state(simulation.saved()),
          .replaces_state = true,
          .checkpoint = checkpoints_ ? encode_checkpoint(simulation) : Bytes()};
}

void StateWriter::finish(bool was_stored) {
  if (was_stored) stored_ = written_;
}

}  // namespace dw
