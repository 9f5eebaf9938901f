#include "scripting/agenda.h"

#include "core/profile.h"

namespace dw {

Agenda::Agenda(const Simulation& simulation) {
  DW_ZONE();
  const State& state = simulation.state();
  for (const LivePlace& place : simulation.places().all()) {
    for_each_scripted(place, state, [&](const ObjectRef& object) {
      const Script* script = script_of(*simulation.content(), object);
      if (!script) return;
      if (!state.find<Started>(of_object(object.id))) unstarted_.push_back(object.id);
      for (const ScriptHandler handler :
           {ScriptHandler::Revised, ScriptHandler::Join, ScriptHandler::Quit, ScriptHandler::Message,
            ScriptHandler::Action, ScriptHandler::Trade, ScriptHandler::Marker}) {
        if (!object.source && script->handles(handler))
          listeners_[std::to_underlying(handler)].emplace_back(object.object->id, script);
      }
    });
  }
  for (auto& listeners : listeners_) std::ranges::sort(listeners);
  for (const auto& [key, row] : state.all<ScriptTimer>()) timers_.emplace(row.value.due, key);
  for (const auto& [key, row] : state.all<ScriptValue>()) state_bytes_ += row.value.json.size();
}

void Agenda::follow(const Transaction& change, size_t first) {
  for (size_t index = first; index < change.written().size(); ++index) {
    for (const Row* row : {&change.overwritten()[index], &change.written()[index]}) {
      const bool is_new = row == &change.written()[index];
      if (row->is_erased) continue;
      if (const auto* value = std::get_if<ScriptValue>(&row->value))
        state_bytes_ += is_new ? value->json.size() : -value->json.size();
      const auto* timer = std::get_if<ScriptTimer>(&row->value);
      if (timer && is_new) timers_.emplace(timer->due, row->key);
      if (timer && !is_new) timers_.erase({timer->due, row->key});
    }
  }
}

std::string Agenda::take_unstarted() {
  std::string id = std::move(unstarted_.front());
  unstarted_.pop_front();
  return id;
}

RowKey Agenda::take_due_timer() { return std::move(timers_.extract(timers_.begin()).value().second); }

std::optional<std::string> Agenda::next_listener(const Simulation& simulation, const ScriptCall& call,
                                                 std::string_view posted) const {
  const auto listens = [&](const Script* script) {
    return script && script->handles(call.handler) && (call.script.empty() || call.script == script->id);
  };
  const auto& listed = listeners_[std::to_underlying(call.handler)];
  auto next =
      std::ranges::upper_bound(listed, std::string_view(call.after), {}, [](const auto& one) { return one.first; });
  next = std::find_if(next, listed.end(), [&](const auto& one) { return listens(one.second); });

  const RowTable<Spawned>& spawned = simulation.state().all<Spawned>();
  for (auto row = spawned.upper_bound(of_object(call.after)); row != spawned.end(); ++row) {
    if (next != listed.end() && next->first < row->first.object) break;
    const std::optional<ObjectRef> object = find_object(simulation.places(), simulation.state(), row->first.object);
    if (object && listens(script_of(*simulation.content(), *object)) && sortable(row->second.revision) < posted)
      return object->id;
  }
  return next == listed.end() ? std::nullopt : std::optional<std::string>(next->first);
}

}  // namespace dw
