#include "scripting/migration.h"

#include "core/profile.h"
#include "scripting/values.h"
#include "simulation/state/queries.h"

namespace dw {

Result<> Migration::migrate_room() {
  DW_ZONE();
  note_editions();
  DW_TRY(migrate_shared({}, &Script::room_state, program_.room_state));
  for (const auto& [id, place] : content_.places) {
    for (const Scripted& scripted : place->all<Scripted>())
      DW_TRY(migrate_object(place->objects[scripted.object].id, &scripted));
    for (const Template& source : place->templates) {
      for (const auto* row : spawned_from(change_.state(), source.id, id))
        DW_TRY(migrate_object(row->first.object, source.find<Scripted>()));
    }
  }
  for (const auto& [key, row] : change_.state().all<Presence>()) DW_TRY(migrate_player(key.player));
  return {};
}

Result<> Migration::migrate_player(PlayerId player) {
  return change_.attempt(
      [&] { return migrate_shared(of_player(player), &Script::player_state, program_.player_state); });
}

void Migration::note_editions() {
  for (const Script& script : program_.scripts) {
    const Edition* before = change_.state().find<Edition>(of_room(script.id));
    if (before && before->hash == script.edition) continue;
    if (before && script.handles(ScriptHandler::Revised))
      post(change_, {.handler = ScriptHandler::Revised, .script = script.id});
    change_.put(of_room(script.id), Edition{script.edition});
  }
}

Result<> Migration::migrate_shared(RowId owner, Defaults Script::* declared, const Defaults& all) {
  for (const Script& script : program_.scripts) {
    const RowId id{owner.player, {}, script.id};
    const Versioned* before = change_.state().find<Versioned>(id);
    // After a rollback the state stays as new as it was, so going forward again does not migrate it twice.
    if ((script.*declared).empty() || (before && before->version >= script.version)) continue;
    if (before) DW_TRY(run(script, owner, before->version));
    change_.put(id, Versioned{script.version});
  }
  adopt_defaults(change_, owner, all);
  return {};
}

Result<> Migration::migrate_object(const std::string& id, const Scripted* scripted) {
  const Started* before = scripted ? change_.state().find<Started>(of_object(id)) : nullptr;
  if (!before) return {};
  const Script& script = *find_sorted(program_.scripts, scripted->script);
  // Another script starts afresh. If the old one is gone, this is the same under a new id.
  if (before->script != script.id && find_sorted(program_.scripts, before->script))
    return change_.erase<Started>(of_object(id)), Result<>();
  const uint32_t version = before->version;
  const bool has_only_shared_state =
      script.state.empty() && !(script.room_state.empty() && script.player_state.empty());
  if (version < script.version && !has_only_shared_state) DW_TRY(run(script, of_object(id), version));
  change_.update(of_object(id), Started{script.id, std::max(version, script.version)});
  adopt_defaults(change_, of_object(id), script.state);
  return {};
}

Result<> Migration::run(const Script& script, RowId owner, uint32_t from) {
  if (!script.migrates) return {};
  if (fuel_used_ > kMigrationFuel)
    return fail(ErrorCode::Limit, script.path, ": the migrations together ran out of fuel (", kMigrationFuel,
                " units)");
  json::object job{{"script", script.id}, {"from", from}};
  std::string whose = "the room";
  if (!owner.object.empty()) job["object"] = owner.object, whose = quote(owner.object);
  if (owner.player != PlayerId{})
    job["player"] = std::to_underlying(owner.player), whose = concat("player ", std::to_underlying(owner.player));
  Scope scope{content_, change_, invoker_.random(), invoker_.log()};
  const Result<> outcome = invoker_.invoke(
      scope, script, concat("migrate of the script ", quote(script.id), ", for ", whose), canonical_json(job));
  fuel_used_ += scope.used.fuel;
  return outcome;
}

Result<std::vector<Row>> migrate_scripts(Simulation& simulation, const Content& next, uint64_t seed, ScriptLog log) {
  if (!next.program) return {};
  Invoker invoker(seed, std::move(log));
  Transaction change = simulation.begin();
  DW_TRY(Migration(next, change, invoker).migrate_room());
  return std::move(change).finish().rows;
}

}  // namespace dw
