#pragma once

// What the modules of session.ts share. Embind hands a Uint8Array over as a std::string of its bytes.

#include <emscripten/bind.h>

#include "client/client.h"
#include "client/prediction/local_player.h"
#include "client/showcase.h"
#include "heap.h"
#include "presentation/audio/soundscape.h"
#include "presentation/camera.h"
#include "worker_host.h"

namespace dw {

/// What shows the world, and takes the player's input.
inline Client& player_of(Client& client) { return client; }
inline Client& player_of(Solo& solo) { return solo.client(); }
inline Showcase& player_of(Showcase& showcase) { return showcase; }

inline Vec3 read_point(const Js& point) { return {point[0].as<float>(), point[1].as<float>(), point[2].as<float>()}; }

/// A Client, a Solo or a Showcase, with its camera and presenter.
template <class Source>
class Session {
 public:
  Session(Js host, const Js& options);

  Source& source() { return source_; }
  auto& player() { return player_of(source_); }

  void advance(Millis now) { source_.advance(now); }

  Js status() {
    ClientStatus status = source_.status();
    Js out = Js::object();
    out.set("readings", take_readings(status));
    out.set("status", status == told_ ? Js::null() : status_to_js(status));
    told_ = std::move(status);
    return out;
  }

  void finish_request(uint32_t id, int status, const std::string& body, Millis now) {
    source_.finish_request(RequestId{id}, status, as_bytes(body), now);
  }

  void finish_staging(Generation generation, const Js& error, Millis now) {
    player().finish_staging(generation, error.isNull() ? Result<>() : fail(ErrorCode::Invalid, error.as<std::string>()),
                            now);
  }

  void set_controls(const Js& held) {
    controls_ = {held["right"].as<float>(), held["forward"].as<float>(), held["run"].as<bool>(),
                 held["jump"].as<bool>(), held["paused"].as<bool>()};
    player().set_input(controls_.to_input(camera_.yaw, camera_.is_first_person));
  }

  void set_look(const Js& look) {
    camera_.yaw = look["yaw"].as<float>();
    camera_.pitch = look["pitch"].as<float>();
    camera_.distance = look["distance"].as<float>();
    camera_.is_first_person = look["firstPerson"].isTrue();
    player().set_input(controls_.to_input(camera_.yaw, camera_.is_first_person));
  }

  void perform(const std::string& action, Millis now) {
    player().perform(action, look_rotation(camera_.yaw, camera_.pitch) * -Vec3::sAxisZ(), now);
  }

  void fix_view(const Js& view) {
    camera_.fixed_camera.reset();
    camera_.fixed_seconds.reset();
    if (const Js fixed = view["camera"]; !fixed.isUndefined()) {
      camera_.fixed_camera = {read_point(fixed["position"]), read_point(fixed["focus"])};
    }
    if (const Js seconds = view["seconds"]; !seconds.isUndefined()) camera_.fixed_seconds = seconds.as<double>();
  }

  /// A view of the engine's own memory, valid until the next call.
  Js frame(float aspect, float height_pixels, uint8_t quality, bool is_phone, Millis now) {
    host_.set_tier(is_phone ? DeviceTier::Phone : DeviceTier::Desktop);
    host_.presenter().set_display({Quality{quality}, height_pixels});
    camera_.aspect = aspect;
    const std::optional<OwnTraveler> own = player().own_traveler();
    const ByteView bytes = own ? host_.presenter().frame(*player().live_place(), *own, camera_, now) : ByteView();
    return bytes.empty() ? Js::null() : Js(emscripten::typed_memory_view(bytes.size(), bytes.data()));
  }

  Js soundscape(Millis now) {
    // The page eases from one to the next, and would play no more of a crowd's steps than this.
    constexpr Millis kIntervalMs = 50;
    const Soundscape& sounds = *host_.presenter().soundscape();
    Millis& due_at = sounds.footsteps().empty() ? sound_at_ : steps_at_;
    if (now < due_at && sounds.effects().empty() &&
        std::ranges::none_of(sounds.footsteps(), &Soundscape::Footstep::is_own))
      return Js::null();
    sound_at_ = due_at = now + kIntervalMs;
    return soundscape_to_js(sounds);
  }

  void hear(uint32_t speaker, float mouth, Millis now) { host_.presenter().hear(PlayerId{speaker}, mouth, now); }

  Js baseline(Millis now) {
    player().present_baseline(now);
    return copy_to_js(host_.presenter().active_scene());
  }

 private:
  WorkerHost host_;
  ContentCache cache_;
  Source source_;
  Controls controls_;
  CameraRequest camera_;
  std::optional<ClientStatus> told_;
  Millis sound_at_ = 0;
  Millis steps_at_ = 0;
};

inline ClientSettings client_settings(const Js& options) {
  return {.room = options["room"].as<std::string>(),
          .name = options["name"].as<std::string>(),
          .coat = options["coat"].as<uint8_t>(),
          .seed = options["seed"].as<uint64_t>(),
          .roams = options["roams"].isTrue(),
          .avatar = options["avatar"].as<std::string>()};
}

template <class Bound>
emscripten::class_<Bound> bind_session(const char* name) {
  emscripten::class_<Bound> bound(name);
  bound.template constructor<Js, const Js&>()
      .function("advance", &Bound::advance)
      .function("status", &Bound::status)
      .function("finishRequest", &Bound::finish_request)
      .function("finishStaging", &Bound::finish_staging)
      .function("setControls", &Bound::set_controls)
      .function("setLook", &Bound::set_look)
      .function("fixView", &Bound::fix_view)
      .function("frame", &Bound::frame)
      .function("soundscape", &Bound::soundscape)
      .function("baseline", &Bound::baseline);
  return bound;
}

template <class Bound>
emscripten::class_<Bound> bind_player(const char* name) {
  using Text = const std::string&;
  emscripten::class_<Bound> bound = bind_session<Bound>(name);
  bound.function(
           "setHidden", +[](Bound& self, bool hidden) { self.player().set_hidden(hidden); })
      .function(
          "walkTo", +[](Bound& self, float x, float z) { self.player().walk_to(x, z); })
      .function(
          "interact", +[](Bound& self) { self.player().interact(); })
      .function(
          "interactOther", +[](Bound& self) { self.player().interact_other(); })
      .function(
          "closeDialogue", +[](Bound& self) { self.player().close_dialogue(); })
      .function("perform", &Bound::perform)
      .function(
          "emote", +[](Bound& self, Text cue) { self.player().emote(cue); })
      .function(
          "press", +[](Bound& self, Text widget, Text button) { self.player().act(Press{widget, button}); })
      .function(
          "chat",
          +[](Bound& self, Text text, uint32_t id, const Js& to) {
            std::optional<Neighbor> confidant;
            if (!to.isNull()) confidant = {PlayerId{to["id"].as<uint32_t>()}, to["name"].as<std::string>()};
            self.player().chat(text, ChatId{id}, confidant);
          })
      .function(
          "takeNews", +[](Bound& self) { return news_to_js(self.player().take_news()); })
      .function("equip", +[](Bound& self, Text item, bool carried) { self.player().act(Equip{item, carried}); });
  return bound;
}

}  // namespace dw
