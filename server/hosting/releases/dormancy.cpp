#include "hosting/releases/dormancy.h"

#include "content/program.h"

namespace dw {
namespace {

constexpr std::string_view kItem = "item";
constexpr std::string_view kFlag = "flag";
constexpr std::string_view kObject = "object";
constexpr std::string_view kTemplate = "template";
constexpr std::string_view kRoomState = "room state";
constexpr std::string_view kPlayerState = "player state";
/// Its id is the script's, a dot and the key.
constexpr std::string_view kObjectState = "object state";

std::set<Subject> subjects_of(const Content& content) {
  std::set<Subject> all;
  for (const Item& item : content.items) all.insert({kItem, item.id});
  for (const std::string& flag : content.flags) all.insert({kFlag, flag});
  for (const auto& [id, place] : content.places) {
    all.insert({kPlaceSubject, id});
    for (uint32_t object = 0; object < place->object_count(); ++object) all.insert({kObject, place->object(object).id});
    for (const Template& source : place->templates) all.insert({kTemplate, source.id});
  }
  if (!content.program) return all;
  for (const auto& [key, text] : content.program->room_state) all.insert({kRoomState, key});
  for (const auto& [key, text] : content.program->player_state) all.insert({kPlayerState, key});
  for (const Script& script : content.program->scripts) {
    for (const auto& [key, text] : script.state) all.insert({kObjectState, concat(script.id, '.', key)});
  }
  return all;
}

Subject subject_of(const State& state, const Row& row) {
  const auto& [player, object, name] = row.key;
  if (std::holds_alternative<Stack>(row.value)) return {kItem, name};
  if (std::holds_alternative<Flag>(row.value)) return {kFlag, name};
  if (const auto* spawned = std::get_if<Spawned>(&row.value)) return {kTemplate, spawned->source};
  if (const auto* item = std::get_if<ItemState>(&row.value))
    return *item == ItemState() ? Subject() : Subject{kItem, object};
  if (std::holds_alternative<Score>(row.value)) return {};
  if (!std::holds_alternative<ScriptValue>(row.value)) return {kObject, object};
  if (object.empty()) return {player == PlayerId{} ? kRoomState : kPlayerState, name};
  const Started* started = state.find<Started>(of_object(object));
  return started ? Subject{kObjectState, concat(started->script, '.', name)} : Subject();
}

}  // namespace

std::set<Subject> find_removed(const Content& before, const Content& after) {
  std::set<Subject> removed = subjects_of(before);
  for (const Subject& kept : subjects_of(after)) removed.erase(kept);
  return removed;
}

std::set<Subject> find_dormant(const State& state, const std::set<Subject>& removed) {
  std::set<Subject> dormant;
  if (removed.empty()) return dormant;
  for (const Row& row : state.list()) {
    if (Subject subject = subject_of(state, row); removed.contains(subject)) dormant.insert(std::move(subject));
  }
  return dormant;
}

}  // namespace dw
