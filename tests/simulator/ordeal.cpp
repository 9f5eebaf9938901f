#include "ordeal.h"

namespace dw {
namespace {

constexpr Millis kMomentMs = 40;
constexpr Millis kStormMs = 12'000;
/// Longer than a room waits for a player to prepare, and a client for a silent socket, together.
constexpr Millis kMaxCalmMs = 60'000;
constexpr uint32_t kItems = 8;

uint32_t version_after(uint32_t edit) { return 1 + edit / 3; }

/// A pen with items and bells that can be reached from all of it, and a rock that each edit puts somewhere else.
/// Some edits take away an item or the crate, and some replace the whole place.
Document world(uint32_t edit, size_t seats, bool has_script, WorldShelf& shelf) {
  std::string objects = box("rock", concat('[', static_cast<int>(edit % 5) - 2, ", 0.5, 1.", edit, ']'), "0.8");
  for (const int side : {-3, 3}) {
    objects += box(concat("x", side), concat('[', side, ", 1, 0]"), "[1, 6, 7]");
    objects += box(concat("z", side), concat("[0, 1, ", side, ']'), "[7, 6, 1]");
  }
  if (edit % 3 != 1)
    objects +=
        R"({"id": "crate", "shape": "box", "position": [1, 0.2, -1], "scale": 0.4, "prop": {"name": "crate", "reach": 6}},)";
  for (uint32_t i = 0; i < kItems; ++i) {
    if ((i + edit) % 4 == 0) continue;
    objects +=
        concat(R"({"id": "item-)", i, R"(", "position": [0, 1, 0], "pickup": {"name": "thing", "reach": 6, )",
               R"("keep": true, "equipment": {"slot": "hand", "name": "thing", "attachment": "a)", i, R"("}}},)");
  }
  std::string flags;
  for (size_t seat = 0; seat < seats; ++seat) {
    const std::string bell = quote(Oracle::bell(seat));
    objects +=
        concat(R"({"id": )", bell, R"(, "position": [0, 1, 0], "interactions": [{"id": "ring", "prompt": "Ring", )",
               R"("reach": 6, "effects": [{"flag": )", bell, R"(, "to": "toggle"}]}]},)");
    flags += bell + ',';
  }
  std::string extra = concat(R"("flags": [)", flags, "],");
  if (has_script) {
    shelf.add_script("tally.js", Tally::script(version_after(edit)));
    objects += R"({"id": "game", "script": {"id": "tally"}},)";
    extra += R"("actions": [{"id": "go"}], "scripts": [{"id": "tally", "file": "tally.js"}])";
  }
  std::string text = yard(objects, extra);
  for (size_t at = 0; edit % 6 == 4 && (at = text.find(R"("yard")")) != std::string::npos;) text[at + 1] = 'w';
  return shelf.read(text).value();
}

}  // namespace

Ordeal::Ordeal(uint64_t seed)
    : has_script_(seed % 2 == 0),
      random_(seed),
      first_(world(0, kSeats, has_script_, first_shelf_)),
      site_(first_.text, {.live_revisions = true}, std::move(first_shelf_)),
      storage_(oracle_, first_.text, random_.next()) {
  if (has_script_) oracle_.note_version(first_.hash, version_after(0));
  site_.set_seed(seed);
  site_.storage = &storage_;
  site_.crash(0);
  for (size_t seat = 0; seat < kSeats; ++seat) open_page(seat, "");
}

void Ordeal::run(OrdealCounts& counts) {
  // Some seeds are mostly play, and some mostly faults.
  const uint32_t moments_between_faults = 8 + random_.below(40);
  storage_.database.odds = 4 + random_.below(40);
  for (const Millis end = site_.now() + kStormMs; site_.now() < end; pass_time()) {
    if (random_.one_in(3)) play(random_.below(kSeats));
    if (random_.one_in(20)) edit();
    if (random_.one_in(moments_between_faults)) strike();
  }
  await_convergence();
  counts.intents += oracle_.intents_applied();
  counts.revisions += counts_.revisions;
  counts.restarts += counts_.restarts;
  counts.migrations += oracle_.migrations();
}

void Ordeal::open_page(size_t seat, std::string token) {
  SimulatedPlayer& player = site_.start_player({.token = std::move(token)}, {.least = up_to(80), .jitter = up_to(60)});
  player.clock_offset = up_to(1e7);
  player.clock_rate = random_.between(0.99F, 1.01F);
  player.staging_ms = up_to(300);
  player.tap_up = [this, &player](ByteView message) { oracle_.on_sent(player, message); };
  player.tap_down = [this](ByteView message) { oracle_.on_heard(message); };
  players_[seat] = &player;
}

void Ordeal::play(size_t seat) {
  Client& client = players_[seat]->client;
  const std::string item = concat("item-", random_.below(kItems));
  if (has_script_ && random_.one_in(4)) return client.perform("go", Vec3::sAxisX(), players_[seat]->clock());
  switch (random_.below(6)) {
    case 0:
      return client.act(Take{item});
    case 1:
      return client.act(Equip{item, !random_.one_in(3)});
    case 2:
      return client.act(Use{Oracle::bell(seat), "ring"});
    case 3:
      return client.act(HandleProp{"crate", random_.one_in(3) ? HandleProp::Move::SetDown : HandleProp::Move::Lift});
    default:
      Input input = Input::toward(random_.between(-kPi, kPi), 1);
      input.jump = random_.one_in(4);
      client.set_input(input);
  }
}

void Ordeal::edit() {
  const Document document = world(++edits_, kSeats, has_script_, site_.shelf);
  if (has_script_) oracle_.note_version(document.hash, version_after(edits_));
  const ApplyPolicy policy{.stragglers_catch_up = random_.one_in(2), .move_aside = !random_.one_in(4)};
  if (storage_.retain(document.text)) std::ignore = site_.propose(document.text, policy);
}

void Ordeal::strike() {
  const size_t seat = random_.below(kSeats);
  SimulatedPlayer& player = *players_[seat];
  switch (random_.below(10)) {
    case 0:
    case 1:
      return player.cut();
    case 2:
      return player.stall(up_to(3000));
    case 3:
      player.busy_until = site_.now() + up_to(2000);
      return;
    case 4:
      player.clock_offset += up_to(5000);
      return;
    case 5:
      return player.client.set_hidden(random_.one_in(2));
    case 6:
      player.quit();
      return open_page(seat, player.token);
    case 7:
      site_.commit_ms = random_.one_in(2) ? up_to(10) : up_to(1500);
      site_.recall_ms = random_.one_in(2) ? up_to(10) : up_to(1500);
      return;
    case 8:
      if (!handover_at_) storage_.usurp();
      handover_at_ = site_.now() + up_to(1500);
      return;
    default:
      restart();
  }
}

void Ordeal::restart() {
  ++counts_.restarts;
  handover_at_.reset();
  storage_.lose_power();
  site_.crash(up_to(500));
}

void Ordeal::pass_time() {
  site_.run(kMomentMs);
  for (const SimulatedPlayer* player : players_) oracle_.check_view(*player);
  oracle_.check_operation(site_.operation);
  if (std::exchange(revision_, oracle_.head().revision) != oracle_.head().revision) ++counts_.revisions;
  if (site_.room().health().latched || site_.now() >= handover_at_.value_or(site_.now() + 1)) restart();
}

void Ordeal::await_convergence() {
  storage_.database.odds = 0;
  site_.commit_ms = site_.recall_ms = 4;
  for (SimulatedPlayer* player : players_) player->client.set_input({});
  std::optional<std::string> divergence;
  for (const Millis end = site_.now() + kMaxCalmMs; site_.now() < end; pass_time()) {
    const std::vector<TravelerReport> travelers = site_.room().travelers();
    divergence = handover_at_.transform([](Millis) { return std::string("is with a room that has been taken"); });
    for (const SimulatedPlayer* player : players_) {
      if (!divergence) divergence = oracle_.find_divergence(*player, travelers);
    }
    if (!divergence) return;
  }
  throw std::runtime_error("long after the faults have stopped, a client " + *divergence);
}

}  // namespace dw
