#include "components/sounds/sound.h"

#include "reflect/types.h"

namespace dw {

using namespace types;

Type<Sound> Sound::type() {
  return record<Sound>(
             {
                 required(key("kind", &Sound::kind, reference("sound", kBuiltInLoops), "Sound",
                              "One of the world's sounds, or one that is built in.")),
                 key("volume", &Sound::volume, number({0, 1}), "Volume", "When close by."),
                 key("range", &Sound::range, number({0.1, 1000}, "m"), "Range", "Metres. It is silent beyond this."),
             })
      .named("loop")
      .titled("Sound", "A loop that comes from the object.");
}

Type<Music> Music::type() {
  return record<Music>({
                           key("sound", &Music::sound, reference("sound"), "Sound",
                               "One of the world's sounds, which repeats. Without one there is silence."),
                           key("volume", &Music::volume, number({0, 1}), "Volume", "Before the player's own setting."),
                           key("fade", &Music::fade_seconds, number({0, 30}, "s"), "Fade",
                               "Seconds over which it takes the place of the music before."),
                       })
      .titled("Music", "What plays here.");
}

Type<std::string> footsteps_type() { return reference("sound", kBuiltInFootsteps); }

}  // namespace dw
