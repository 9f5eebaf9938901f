#include "content/read_story.h"

#include <algorithm>

namespace dw {
namespace {

constexpr double kMaxDelaySeconds = 86'400;

/// In the order of Condition::Kind and Effect::Kind.
constexpr std::string_view kConditionKeys[] = {"flag", "item", "carried", "door", "spawned"};
constexpr std::string_view kEffectKeys[] = {"flag",    "door",  "platform", "give", "consume",
                                            "restore", "spawn", "despawn",  "say",  "sound"};

Effect::Setting read_setting(const Field& field) {
  if (!field || field.value().is_bool()) return field.flag(true) ? Effect::Setting::On : Effect::Setting::Off;
  if (field.value() != "toggle") field.reject("expected true, false or \"toggle\"");
  return Effect::Setting::Toggle;
}

void check_keys(const Field& effect, Effect::Kind kind, std::string_view key) {
  using enum Effect::Kind;
  if (kind == Flag || kind == Door || kind == Platform) {
    effect.with_keys({key, "to", "delay", "conditions"});
  } else if (kind == Spawn) {
    effect.with_keys({key, "position", "yaw", "delay", "conditions"});
  } else if (kind == Say) {
    effect.with_keys({key, "everyone", "hint", "delay", "conditions"});
  } else {
    effect.with_keys({key, "delay", "conditions"});
  }
}

std::string read_subject(const Field& field, Effect::Kind kind) {
  constexpr std::string_view kSounds[] = {"chime", "bell", "click", "thud", "splash"};
  if (kind == Effect::Kind::Sound) field.choice("sound", kSounds);
  return kind == Effect::Kind::Say ? field.name() : field.id();
}

Effect read_effect(const Field& field) {
  const size_t index = field.kind(kEffectKeys);
  const auto kind = static_cast<Effect::Kind>(index);
  check_keys(field, kind, kEffectKeys[index]);
  const float delay = field["delay"].number({0, kMaxDelaySeconds}, 0);
  return {
      .kind = kind,
      .subject = read_subject(field[kEffectKeys[index]], kind),
      .to = read_setting(field["to"]),
      .position = to_float3(kind == Effect::Kind::Spawn ? field["position"].vector(kCoordinates) : Vec3::sZero()),
      .yaw = read_yaw(field["yaw"]),
      .everyone = field["everyone"].flag(false),
      .delay_ticks = delay > 0 ? std::max(1U, whole_ticks(delay)) : 0,
      .conditions = read_conditions(field["conditions"]),
      .hint = field["hint"].flag(false),
  };
}

Dialogue read_dialogue(const Field& field, std::string_view usual_speaker) {
  Dialogue dialogue{.speaker = field["speaker"].name(usual_speaker)};
  for (const Field& page : field["pages"].required().elements(kMaxPages)) dialogue.pages.push_back(page.page());
  if (dialogue.pages.empty()) field["pages"].reject("expected at least 1 page");
  return dialogue;
}

Interaction read_interaction(const Field& field, std::string_view usual_speaker) {
  field.with_keys({"id", "prompt", "reach", "conditions", "effects", "dialogue", "once"});
  Interaction interaction{
      .id = field["id"].id(),
      .prompt = field["prompt"].name(),
      .reach = field["reach"].number(kReaches, kUsualReach),
      .conditions = read_conditions(field["conditions"]),
      .effects = read_effects(field["effects"]),
      .once = field["once"].flag(false),
  };
  if (const Field dialogue = field["dialogue"].with_keys({"speaker", "pages"})) {
    interaction.dialogue = read_dialogue(dialogue, usual_speaker);
  }
  return interaction;
}

}  // namespace

std::vector<Condition> read_conditions(const Field& list) {
  std::vector<Condition> conditions;
  for (const Field& field : list.elements(kMaxConditions)) {
    const size_t index = field.kind(kConditionKeys);
    field.with_keys({kConditionKeys[index], "is"});
    conditions.push_back(
        {static_cast<Condition::Kind>(index), field[kConditionKeys[index]].id(), field["is"].flag(true)});
  }
  return conditions;
}

std::vector<Effect> read_effects(const Field& list) {
  std::vector<Effect> effects;
  for (const Field& field : list.elements(kMaxEffects)) effects.push_back(read_effect(field));
  return effects;
}

std::vector<Interaction> read_interactions(const Field& object) {
  const Field npc = object["npc"];
  const std::string name = npc["name"].name("");

  std::vector<Interaction> interactions;
  for (const Field& field : object["interactions"].elements(kMaxInteractionsPerObject)) {
    Interaction interaction = read_interaction(field, name);
    if (std::ranges::find(interactions, interaction.id, &Interaction::id) != interactions.end()) {
      field["id"].reject(concat(quote(interaction.id), " is used twice"));
    }
    interactions.push_back(std::move(interaction));
  }
  if (const Field field = object["dialogue"].with_keys({"prompt", "speaker", "pages", "reach"})) {
    interactions.push_back({
        .prompt = field["prompt"].name(npc ? truncate_utf8("Talk to " + name, kMaxNameBytes) : "Read"),
        .reach = field["reach"].number(kReaches, kUsualReach),
        .dialogue = read_dialogue(field, name),
    });
  }
  return interactions;
}

}  // namespace dw
