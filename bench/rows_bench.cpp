// What one change costs among few rows and among many.

#include <benchmark/benchmark.h>

#include "protocol/wire.h"
#include "storage/files/data_folder.h"
#include "support/rows.h"
#include "support/scratch_folder.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

constexpr int kPlayers = 8;

/// Half are spent `once`s, and half flags.
StoredState state_with(int64_t rows) {
  SavedState saved;
  for (int64_t i = 0; i < rows / 2; ++i) {
    put_row(saved.state, of_object(concat("chest-", i)), Spent{});
    put_row(saved.state, of_room(concat("flag-", i)), Flag{true});
  }
  return encode_state(saved);
}

/// From an intent until everyone has its row: the room's work and its clients', on a simulated network and ledger.
void rows_one_change(benchmark::State& state) {
  SimulatedSite site(yard(R"({"id": "bell", "position": [0, 1, 0], "interactions": [
      {"id": "ring", "prompt": "Ring", "effects": [{"flag": "rung", "to": "toggle"}]}]})",
                          R"("flags": ["rung"])"));
  site.ledger.write({.state = state_with(state.range(0))});
  site.crash(0);
  std::vector<Client*> clients;
  size_t bytes_sent = 0;
  for (int i = 0; i < kPlayers; ++i) {
    SimulatedPlayer& player = site.join("Ada");
    clients.push_back(&player.client);
    player.tap_down = [&](ByteView bundle) {
      std::ignore = unbundle(bundle, [&](ByteView part) {
        if (kind_of(part) == MessageKind::Control) bytes_sent += part.size();
        return Result<>();
      });
    };
  }
  const auto change = [&] {
    const RowRevision before = clients[0]->state().revision();
    clients[0]->act(Use{"bell", "ring"});
    site.run_until([&] {
      return std::ranges::all_of(clients, [&](const Client* client) { return client->state().revision() > before; });
    });
  };
  // Until the journey holds as many receipts as it ever will.
  for (int i = 0; i < 100; ++i) change();

  bytes_sent = site.ledger.bytes_written = 0;
  for (auto _ : state) change();
  state.counters["bytes_stored"] = {static_cast<double>(site.ledger.bytes_written), benchmark::Counter::kAvgIterations};
  state.counters["bytes_sent"] = {static_cast<double>(bytes_sent), benchmark::Counter::kAvgIterations};
}

/// The same row, committed to a real data folder.
void rows_one_commit(benchmark::State& state) {
  const ScratchFolder folder;
  const auto data = DataFolder::open(folder / "data").value();
  Ledger& ledger = data->stores().ledger;
  ledger.create_room("inn", {}).value();
  ledger.commit("inn", {.state = state_with(state.range(0))}).value();
  for (RowRevision revision = 1; auto _ : state) {
    ++revision;
    ledger
        .commit("inn",
                {.state = {encode_header(0, revision), {record_of(Row{{.name = "rung"}, Flag{true}, revision})}}})
        .value();
  }
}

BENCHMARK(rows_one_change)->Arg(100)->Arg(100'000)->Iterations(5000)->Unit(benchmark::kMicrosecond);
BENCHMARK(rows_one_commit)->Arg(100)->Arg(100'000)->Iterations(2000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace dw
