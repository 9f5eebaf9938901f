#include "components/rules/interaction.h"

#include "components/lookups.h"

namespace dw {
namespace {

using namespace types;

struct WrittenInteractive {
  std::optional<Interaction> dialogue;
  std::vector<Interaction> interactions;
};

Type<Dialogue> dialogue_type() {
  Type<std::string> text =
      page().titled("Page", "Text, which may hold line breaks.").with("examples", R"(["Write something here."])");
  return record<Dialogue>(
             {
                 key("speaker", &Dialogue::speaker, name(), "Speaker",
                     "Shown above the text. By default, an NPC's name."),
                 required(key("pages", &Dialogue::pages, at_least(1, "page", list(std::move(text), kMaxPages)), "Pages",
                              "Shown one after another.")),
             })
      .checked([](const Field& field, Dialogue& read) {
        if (!field["speaker"]) read.speaker = field.scope().speaker.value_or("");
      });
}

Type<Interaction> own_dialogue_type() {
  return record<Interaction>({
                                 key("prompt", &Interaction::prompt, name(), "Prompt",
                                     R"(By default "Read", or "Talk to" an NPC's name.)"),
                                 keys_of(&Interaction::dialogue, dialogue_type()),
                                 key("reach", &Interaction::reach, reach()),
                             })
      .titled("Dialogue", "Offered when none of its interactions is. It changes nothing.")
      .checked([](const Field& field, Interaction& read) {
        const std::optional<std::string>& speaker = field.scope().speaker;
        if (!field["prompt"]) read.prompt = speaker ? truncate_utf8("Talk to " + *speaker, kMaxNameBytes) : "Read";
      });
}

Type<Interaction> interaction_type() {
  return record<Interaction>({
                                 required(key("id", &Interaction::id, id(), "Id", "Unique within the object.")),
                                 required(key("prompt", &Interaction::prompt, name().with("examples", R"(["Use"])"),
                                              "Prompt", "As in \"Ring the bell\".")),
                                 key("reach", &Interaction::reach, reach()),
                                 key("conditions", &Interaction::conditions, conditions_type()),
                                 key("effects", &Interaction::effects, effects_type()),
                                 key("dialogue", &Interaction::dialogue, dialogue_type(), "Dialogue",
                                     "Shown once the effects are stored."),
                                 key("once", &Interaction::once, once_type()),
                             })
      .named("interaction")
      .titled("Interaction", "Something that a traveler can do here.");
}

}  // namespace

Type<Interactive> Interactive::keys() {
  using Self = WrittenInteractive;
  const Type<Self> written = record<Self>({
      key("dialogue", &Self::dialogue, own_dialogue_type()),
      key("interactions", &Self::interactions,
          list(interaction_type(), kMaxInteractionsPerObject).checked(check_unique_ids<Interaction>), "Interactions",
          "A traveler is offered the first whose conditions hold."),
  });
  const auto parse = [written](const Field& object) {
    Self read;
    written.info.read_keys(object, &read);
    if (read.dialogue) read.interactions.push_back(*std::move(read.dialogue));
    return Interactive{.interactions = std::move(read.interactions)};
  };
  return parsed_by(parse, written.info);
}

Type<bool> once_type() { return flag().titled("Once", "It happens one time in the room's life."); }

}  // namespace dw
