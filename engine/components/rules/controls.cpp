#include "components/rules/controls.h"

#include "components/characters/cues.h"
#include "reflect/types.h"

namespace dw {
namespace {

using namespace types;

/// In m/s. Remote travelers are drawn well up to the most.
constexpr Range kSpeeds{0, 20};
constexpr Range kJumpHeights{0, 20};
constexpr Range kGravities{1, 100};

// What the page does not use itself.
constexpr std::string_view kKeys[] = {"B", "C", "G", "H", "J", "K", "L", "N",     "O",          "P",
                                      "Q", "R", "U", "V", "X", "Y", "Z", "1",     "2",          "3",
                                      "4", "5", "6", "7", "8", "9", "0", "click", "right click"};
constexpr std::string_view kButtons[] = {"RB", "LB", "LT", "RS", "up", "down", "left", "right"};

Type<std::string> one_of(std::string_view kind, std::span<const std::string_view> words) {
  const auto parse = [=](const Field& field) {
    const auto found = std::ranges::find(words, to_lower(field.name()), to_lower);
    return std::string(found != words.end() ? *found : words[field.choice(kind, words).value_or(0)]);
  };
  return parsed_by(parse, choice_info(words));
}

void check_actions(const Field& list, std::vector<GameAction>& actions) {
  check_unique_ids(list, actions);
  const auto assign = [&](std::string_view name, std::string GameAction::* member,
                          std::span<const std::string_view> free) {
    for (size_t i = 0; i < actions.size(); ++i) {
      const auto is_taken = [&](std::string_view word) { return std::ranges::contains(actions, word, member); };
      std::string& own = actions[i].*member;
      if (own.empty()) own = *std::ranges::find_if_not(free, is_taken);
      if (std::ranges::contains(std::span(actions).first(i), own, member)) {
        list.elements(kMaxActions)[i][name].reject(concat(quote(own), " is used twice"));
      }
    }
  };
  assign("key", &GameAction::key, std::span(kKeys).subspan(17));
  assign("button", &GameAction::button, kButtons);
}

}  // namespace

bool Mobility::is_valid() const {
  const auto is_in = [](float value, Range range) { return value >= range.low && value <= range.high; };
  return is_in(walk_speed, kSpeeds) && is_in(run_speed, kSpeeds) && is_in(jump_height, kJumpHeights) &&
         is_in(gravity, kGravities) && is_in(air_control, {0, 1});
}

Type<Mobility> Mobility::type() {
  return record<Mobility>({
                              key("speed", &Mobility::walk_speed, number(kSpeeds, "m/s"), "Speed", "Of a walk."),
                              key("runSpeed", &Mobility::run_speed, number(kSpeeds, "m/s"), "Running speed",
                                  "Without it, a run is as much faster than a walk as it was."),
                              key("jump", &Mobility::jump_height, number(kJumpHeights, "m"), "Jump",
                                  "How high the soles get. 0 is no jump."),
                              key("gravity", &Mobility::gravity, number(kGravities, "m/s²"), "Gravity",
                                  "On travelers, not on props."),
                              key("airControl", &Mobility::air_control, number({0, 1}), "Air control",
                                  "1 steers in the air as on the ground."),
                              key("stunned", &Mobility::is_stunned, flag(), "Stunned",
                                  "The player cannot begin a cue or an emote, or sit down."),
                          })
      .titled("Movement", "How travelers move. A script can change it for one player.")
      .checked([](const Field& field, Mobility& read) {
        constexpr Mobility kUsual;
        if (!field["speed"] || field["runSpeed"]) return;
        read.run_speed =
            std::min(read.walk_speed / kUsual.walk_speed * kUsual.run_speed, static_cast<float>(kSpeeds.high));
      });
}

Type<std::vector<GameAction>> GameAction::list_type() {
  Type<GameAction> action =
      record<GameAction>(
          {
              required(dw::key("id", &GameAction::id, types::id(), "Id", "What scripts call it.")),
              dw::key("name", &GameAction::name, types::name(), "Name", "On its touch button. By default, its id."),
              dw::key("key", &GameAction::key, one_of("key", kKeys), "Key",
                      "By default, the first digit that is free."),
              dw::key("button", &GameAction::button, one_of("button", kButtons), "Gamepad button",
                      "By default, the first that is free."),
              dw::key("cue", &GameAction::cue, reference("cue", built_in_cues()), "Cue",
                      "What the traveler plays, at once."),
          })
          .named("action")
          .titled("Action", "Something that a player can do anywhere, such as attack.")
          .checked([](const Field&, GameAction& read) {
            if (read.name.empty()) read.name = read.id;
          });
  return list(std::move(action), kMaxActions)
      .checked(check_actions)
      .titled("Actions", "Scripts hear of them in their `action` handlers.");
}

}  // namespace dw
