#include "components/rules/effects.h"

#include "components/looks/particles.h"
#include "components/rules/sentence.h"
#include "components/sounds/sound.h"

namespace dw {

using namespace types;

namespace effect {
namespace {

template <class Kind>
Type<Kind> to_key() {
  const auto parse = [](const Field& field) {
    if (field.value().is_bool()) return field.flag(true) ? Setting::On : Setting::Off;
    if (field.value() != "toggle") field.reject("expected true, false or \"toggle\"");
    return Setting::Toggle;
  };
  return key("to", &Kind::to, parsed_by(parse, {}).with("enum", R"([true, false, "toggle"])").with("default", "true"),
             "To", "Set, open or running; the opposite; or whichever it is not.");
}

template <class Kind>
Type<Kind> item_key(std::string_view name) {
  return key(name, &Kind::item, reference("item"), "Item", "Which item.");
}

template <class Kind>
Type<Kind> count_key() {
  return key("count", &Kind::count, whole_number({1, 1e6}), "Count", "Of a stackable item.");
}

template <class Kind>
Type<Kind> template_key(std::string_view name) {
  return key(name, &Kind::source, reference("template"), "Template", "In any place.");
}

}  // namespace

Type<SetFlag> SetFlag::type() {
  return sentence<SetFlag>(
      {"Set flag", "Sets or clears a flag.", "{to} the flag {flag}", {"Set", "Clear", "Toggle"}},
      {key("flag", &SetFlag::flag, reference("flag"), "Flag", "One of the world's flags."), to_key<SetFlag>()});
}

Type<WorkDoor> WorkDoor::type() {
  return sentence<WorkDoor>(
      {"Work door", "Opens or closes a door.", "{to} the door {door}", {"Open", "Close", "Toggle"}},
      {key("door", &WorkDoor::door, reference("door"), "Door", "In any place."), to_key<WorkDoor>()});
}

Type<RunPlatform> RunPlatform::type() {
  return sentence<RunPlatform>(
      {"Run platform",
       "Starts a platform, or stops it at its next stop.",
       "{to} the platform {platform}",
       {"Start", "Stop", "Toggle"}},
      {key("platform", &RunPlatform::platform, reference("platform"), "Platform", "In any place."),
       to_key<RunPlatform>()});
}

Type<Give> Give::type() {
  return sentence<Give>(
      {"Give item", "Gives the traveler an item, unless someone has it or it is used up.", "Give the traveler {give}"},
      {item_key<Give>("give"), count_key<Give>()});
}

Type<Consume> Consume::type() {
  return sentence<Consume>({"Use up item", "Uses an item up, if the traveler has it.", "Use up {consume}"},
                           {item_key<Consume>("consume"), count_key<Consume>()});
}

Type<Restore> Restore::type() {
  return sentence<Restore>({"Restore item", "Puts an item back where it began, whoever has it.", "Put {restore} back"},
                           {item_key<Restore>("restore")});
}

Type<Spawn> Spawn::type() {
  return sentence<Spawn>(
      {"Spawn", "Spawns a template, in its place.", "Spawn a {spawn}"},
      {template_key<Spawn>("spawn"),
       required(key("position", &Spawn::position, stored_point(), "Position", "Metres, in the template's place.")),
       key("yaw", &Spawn::yaw, types::yaw(), "Facing", "Degrees.")});
}

Type<Despawn> Despawn::type() {
  return sentence<Despawn>({"Despawn", "Removes all that was spawned from a template.", "Remove every {despawn}"},
                           {template_key<Despawn>("despawn")});
}

Type<Say> Say::type() {
  return sentence<Say>(
      {"Say", "Shows a line of text.", "Say {say}"},
      {key("say", &Say::text, name().with("examples", R"(["Something stirs."])"), "Text", "What the traveler reads."),
       key("everyone", &Say::everyone, flag(), "To everyone", "Shows it to all in the room."),
       key("hint", &Say::hint, flag(), "As a hint",
           "Each player is shown it once, and only until the story says more.")});
}

Type<PlaySound> PlaySound::type() {
  return sentence<PlaySound>({"Play sound", "Plays a sound where the traveler is.", "Play the sound {sound}"},
                             {key("sound", &PlaySound::sound, reference("sound", kBuiltInEffects), "Sound",
                                  "One of the world's sounds, or one that is built in.")});
}

Type<Burst> Burst::type() {
  Type<Burst> style;
  for (KeyInfo each : burst_type().info.keys) {
    each.locate = {};
    style.info.add_key(std::move(each));
  }
  style = std::move(style).checked([](const Field& field, Burst& burst) {
    ParticleStyle checked;
    burst_type().info.read_keys(field, &checked);
    json::object own;
    for (const std::string_view name : burst_type().info.key_names) {
      if (field[name]) own[name] = field[name].value();
    }
    burst.style = canonical_json(own);
  });
  return sentence<Burst>(
      {"Burst", "Shows a burst of particles.", "Show a burst of {burst}"},
      {style, key("position", &Burst::position, stored_point(), "Position", "By default, where the traveler is.")});
}

}  // namespace effect

namespace {

constexpr double kMaxDelaySeconds = 86'400;

Type<Effect> effect_type() {
  Type<uint32_t> delay = duration({0, kMaxDelaySeconds}).checked([](const Field& field, uint32_t& ticks) {
    if (field.value().to_number<double>() > 0) ticks = std::max(ticks, 1U);
  });
  return tagged(&Effect::change, record<Effect>({
                                     key("delay", &Effect::delay_ticks, std::move(delay), "Delay",
                                         "Seconds to wait. Its conditions are judged then."),
                                     key("conditions", &Effect::conditions, conditions_type()),
                                 }))
      .named("effect")
      .titled("Effect", "One change to the story.")
      .checked([](const Field& field, Effect& read) {
        if (read.delay_ticks > 0) read.source = canonical_json(field.value());
      });
}

}  // namespace

Type<std::vector<Effect>> effects_type() {
  static const Type<std::vector<Effect>> type =
      list(effect_type(), kMaxEffects).titled("Effects", "They run in order, and are stored together.");
  return type;
}

Result<Effect> read_effect(std::string_view source) {
  static const Type<Effect> type{*effects_type().info.items};
  const json::value written = DW_TRY(parse_json(source));
  Reading reading(written);
  Effect read = type.read(reading.root());
  return reading.result().transform([&] { return std::move(read); });
}

}  // namespace dw
