#include "scripting/scripts.h"

#include "core/profile.h"
#include "scripting/migration.h"
#include "scripting/values.h"

namespace dw {
namespace {

/// For a call that comes to nothing, or needs no sandbox.
constexpr int64_t kFuelPerCall = 400;

bool is_paused(const State& state, const Script& script) {
  const Edition* edition = state.find<Edition>(of_room(script.id));
  return edition && edition->is_paused;
}

/// What only makes sense while a player is here.
void clear_away(Transaction& change, PlayerId player) {
  std::vector<RowKey> windows;
  for (const auto& [key, row] : change.state().owned_by<Widget>(player)) {
    if (row.value.kind == Widget::Kind::Panel || row.value.kind == Widget::Kind::Dialogue) windows.push_back(key);
  }
  for (const RowKey& key : windows) change.erase<Widget>(key);
  change.erase<Presence>(of_player(player));
}

}  // namespace

std::optional<Millis> Scripts::next_run(const Simulation& simulation) const {
  const bool has_work = !simulation.state().all<ScriptCall>().empty() ||
                        (simulation.content()->program &&
                         (!is_current_ || agenda_.has_unstarted() || agenda_.has_due_timer(simulation.tick())));
  return has_work ? std::optional(used_.is_below(kTickLimits) ? 0 : tick_ends_at_) : std::nullopt;
}

void Scripts::run(const Simulation& simulation, Transaction& change, Millis now) {
  Turn turn{simulation, *simulation.content(), change};
  const RowTable<ScriptCall>& calls = change.state().all<ScriptCall>();
  if (!turn.content.program) {
    while (!calls.empty()) change.erase<ScriptCall>(RowKey(calls.begin()->first));
    return invoker_.release();
  }
  DW_ZONE();
  if (now >= tick_ends_at_) {
    used_ = {};
    tick_ends_at_ = now + kTickMs;
  }
  const bool is_new = !std::exchange(is_current_, true);
  if (is_new) begin(turn);
  if (is_new || simulation.has_comings_and_goings()) follow_players(turn);

  // Calls and timers take turns, so that neither can starve the other.
  for (bool is_timers_turn = false;; is_timers_turn = !is_timers_turn) {
    agenda_.follow(change, std::exchange(turn.followed, change.written().size()));
    if (!used_.is_below(kTickLimits)) return;
    used_.fuel += kFuelPerCall;
    if (agenda_.has_unstarted()) {
      deliver(turn, agenda_.take_unstarted(), {});
    } else if (agenda_.has_due_timer(change.tick()) && (is_timers_turn || calls.empty())) {
      run_timer(turn);
    } else if (!calls.empty()) {
      run_call(turn);
    } else {
      return;
    }
  }
}

void Scripts::begin(Turn& turn) {
  failures_.clear();
  failed_starts_.clear();
  // An apply has done this already, so there is work only in a room that is new.
  std::ignore = turn.change.attempt([&] { return Migration(turn.content, turn.change, invoker_).migrate_room(); });
  agenda_ = Agenda(turn.simulation);
  turn.followed = turn.change.written().size();
}

void Scripts::follow_players(Turn& turn) {
  const State& state = turn.change.state();
  std::vector<PlayerId> gone;
  for (const auto& [key, row] : state.all<Presence>()) {
    const Player* player = turn.simulation.find_player(key.player);
    if (row.value.visit != 0 && (!player || player->visit != row.value.visit)) gone.push_back(key.player);
  }
  for (const PlayerId player : gone) {
    turn.change.put(of_player(player), Presence{0, state.find<Presence>(of_player(player))->name});
    post(turn.change, {.handler = ScriptHandler::Quit, .player = player});
  }
  for (const Player& player : turn.simulation.players()) {
    const Presence* presence = state.find<Presence>(of_player(player.id));
    if (!presence || presence->visit != player.visit) admit(turn, player);
  }
}

void Scripts::admit(Turn& turn, const Player& player) {
  Migration migration(turn.content, turn.change, invoker_);
  const Result<> migrated = migration.migrate_player(player.id);
  used_.fuel += migration.fuel_used();
  if (!migrated) return turn.change.order({player.id, Order::TurnAway{"the game's scripts could not migrate it"}});
  turn.change.put(of_player(player.id), Presence{player.visit, player.name});

  // Its first step may already have been into a trigger, and `join` must come before that.
  std::vector<std::pair<RowKey, ScriptCall>> early;
  for (const auto& [key, row] : turn.change.state().all<ScriptCall>()) {
    if (row.value.player == player.id && row.value.handler != ScriptHandler::Quit &&
        row.value.handler != ScriptHandler::Leave)
      early.emplace_back(key, row.value);
  }
  post(turn.change, {.handler = ScriptHandler::Join, .player = player.id});
  for (auto& [key, call] : early) {
    if (call.handler == ScriptHandler::Join) continue;
    turn.change.erase<ScriptCall>(key);
    post(turn.change, std::move(call));
  }
}

void Scripts::run_timer(Turn& turn) {
  const RowKey key = agenda_.take_due_timer();
  const std::optional<ObjectRef> object = find_object(turn.simulation.places(), turn.change.state(), key.object);
  const Script* script = object ? script_of(turn.content, *object) : nullptr;
  if (!script || is_paused(turn.change.state(), *script)) return;
  const auto [due, period] = *turn.change.state().find<ScriptTimer>(key);
  // Beats that were missed are not made up.
  period == 0 ? turn.change.erase<ScriptTimer>(key)
              : turn.change.put(key, ScriptTimer{std::max(due + period, turn.change.tick() + 1), period});
  if (key.name.starts_with(kMarkerTimerMark)) {
    const std::string event = key.name.substr(std::min(key.name.find('{'), key.name.size()));
    return deliver(turn, key.object, {.handler = ScriptHandler::Marker, .event = event});
  }
  deliver(turn, key.object,
          {.handler = ScriptHandler::Timer, .event = canonical_json(json::object{{"name", key.name}})});
}

void Scripts::run_call(Turn& turn) {
  const State& state = turn.change.state();
  const RowKey key = state.all<ScriptCall>().begin()->first;
  ScriptCall call = *state.find<ScriptCall>(key);
  const std::optional<std::string> object =
      call.object.empty() ? agenda_.next_listener(turn.simulation, call, key.name) : call.object;
  if (call.object.empty() && object) {
    call.after = *object;
    turn.change.put(key, call);
  } else {
    turn.change.erase<ScriptCall>(key);
  }
  const Presence* presence = state.find<Presence>(of_player(call.player));
  if (object && (presence || call.player == PlayerId{})) deliver(turn, *object, call);
  if (!object && call.handler == ScriptHandler::Quit && presence && presence->visit == 0)
    clear_away(turn.change, call.player);
}

void Scripts::deliver(Turn& turn, const std::string& id, const ScriptCall& call) {
  const State& state = turn.change.state();
  const std::optional<ObjectRef> object = find_object(turn.simulation.places(), state, id);
  const Script* script = object ? script_of(turn.content, *object) : nullptr;
  if (!script || is_paused(state, *script)) return;
  if (!state.find<Started>(of_object(id)) && !failed_starts_.contains(id)) start(turn, *object, *script);
  const bool is_there = !object->source || state.find<Spawned>(of_object(id));
  if (call.handler != ScriptHandler::Start && script->handles(call.handler) && is_there)
    invoke(turn, *object, *script, call);
  if (std::exchange(turn.failing, nullptr)) pause(turn, *script);
}

void Scripts::pause(Turn& turn, const Script& script) {
  turn.change.put(of_room(script.id), Edition{script.edition, true});
  invoker_.log()({ScriptLine::Level::Error,
                  concat("paused until it is edited, after ", kMaxFailuresInARow, " failures in a row"), script.id,
                  script.path, 0, true});
}

void Scripts::start(Turn& turn, const ObjectRef& object, const Script& script) {
  const Result<> started = turn.change.attempt([&]() -> Result<> {
    turn.change.put(of_object(object.id), Started{script.id, script.version});
    adopt_defaults(turn.change, of_object(object.id), script.state);
    return !script.handles(ScriptHandler::Start) || invoke(turn, object, script, {}) ? Result<>()
                                                                                     : fail(ErrorCode::Invalid, "");
  });
  if (!started) failed_starts_.insert(object.id);
}

bool Scripts::invoke(Turn& turn, const ObjectRef& object, const Script& script, const ScriptCall& call) {
  const std::string_view handler = kHandlerNames[std::to_underlying(call.handler)];
  const std::string job =
      concat(script.id, '\n', handler, '\n', object.id, '\n', std::to_underlying(call.player), '\n', call.event);
  Scope scope{turn.content,
              turn.change,
              invoker_.random(),
              invoker_.log(),
              &turn.simulation,
              &object,
              &call,
              kMaxRoomStateBytes - std::min(kMaxRoomStateBytes, agenda_.state_bytes()),
              world_boards_.get()};
  const bool has_run = invoker_.invoke(scope, script, concat(handler, " of ", quote(object.id)), job).has_value();
  used_ += scope.used;
  if (has_run) {
    failures_.erase({script.id, call.handler});
  } else if (++failures_[{script.id, call.handler}] == kMaxFailuresInARow) {
    turn.failing = &script;
  }
  return has_run;
}

}  // namespace dw
