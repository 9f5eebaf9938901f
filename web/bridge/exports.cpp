// The classes that wasm.d.ts declares. Embind hands a Uint8Array over as a std::string of its bytes.

#include <emscripten/bind.h>

#include "client/client.h"
#include "client/controls.h"
#include "client/showcase.h"
#include "worker_host.h"

namespace dw {
namespace {

/// A Client or a Showcase, with its camera and presenter.
template <class Source>
class Session {
 public:
  Session(Js host, const Js& options);

  Source& source() { return source_; }

  void advance(Millis now) { source_.advance(now); }
  Js status() const { return status_to_js(source_.status()); }

  void finish_request(uint32_t id, int status, const std::string& body, Millis now) {
    source_.finish_request(RequestId{id}, status, as_bytes(body), now);
  }

  void finish_staging(Generation generation, const Js& error, Millis now) {
    source_.finish_staging(generation, error.isNull() ? Result<>() : fail(ErrorCode::Invalid, error.as<std::string>()),
                           now);
  }

  void set_controls(const Js& held) {
    controls_ = {held["right"].as<float>(), held["forward"].as<float>(), held["run"].as<bool>(),
                 held["jump"].as<bool>(), held["paused"].as<bool>()};
    source_.set_input(controls_.to_input(camera_.yaw));
  }

  void set_look(const Js& look) {
    camera_ = {look["yaw"].as<float>(), look["pitch"].as<float>(), look["distance"].as<float>()};
    source_.set_input(controls_.to_input(camera_.yaw));
  }

  Js frame(float aspect, Millis now) {
    camera_.aspect = aspect;
    const std::optional<OwnTraveler> own = source_.own_traveler();
    return own ? copy_to_js(host_.presenter().frame(*source_.live_place(), *own, camera_, now)) : Js::null();
  }

  Js baseline(Millis now) {
    source_.present_baseline(now);
    return copy_to_js(host_.presenter().active_scene());
  }

 private:
  WorkerHost host_;
  ContentCache cache_;
  Source source_;
  Controls controls_;
  CameraRequest camera_;
};

using Play = Session<Client>;
using Show = Session<Showcase>;

template <>
Play::Session(Js host, const Js& options)
    : host_(std::move(host)),
      source_({.room = options["room"].as<std::string>(),
               .token = options["token"].as<std::string>(),
               .name = options["name"].as<std::string>(),
               .coat = options["coat"].as<uint8_t>(),
               .seed = options["seed"].as<uint64_t>()},
              host_, cache_, &host_) {}

template <>
Show::Session(Js host, const Js& options)
    : host_(std::move(host)),
      source_(options["room"].as<std::string>(), options["place"].as<std::string>(), host_, cache_, host_) {}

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
      .function("frame", &Bound::frame)
      .function("baseline", &Bound::baseline);
  return bound;
}

void socket_opened(Play& play, Millis now) { play.source().socket_opened(now); }
void socket_message(Play& play, const std::string& bytes, Millis now) {
  play.source().socket_message(as_bytes(bytes), now);
}
void socket_closed(Play& play, uint16_t code, const std::string& reason, Millis now) {
  play.source().socket_closed(CloseCode{code}, reason, now);
}
void set_hidden(Play& play, bool hidden) { play.source().set_hidden(hidden); }
void interact(Play& play) { play.source().interact(); }
void interact_other(Play& play) { play.source().interact_other(); }
void close_dialogue(Play& play) { play.source().close_dialogue(); }
void chat(Play& play, const std::string& text) { play.source().chat(text); }
Js take_news(Play& play) { return news_to_js(play.source().take_news()); }
void equip(Play& play, const std::string& item, bool carried) { play.source().act(Equip{item, carried}); }

}  // namespace

EMSCRIPTEN_BINDINGS(darkwind) {
  bind_session<Show>("Showcase");
  bind_session<Play>("Play")
      .function("socketOpened", &socket_opened)
      .function("socketMessage", &socket_message)
      .function("socketClosed", &socket_closed)
      .function("setHidden", &set_hidden)
      .function("interact", &interact)
      .function("interactOther", &interact_other)
      .function("closeDialogue", &close_dialogue)
      .function("chat", &chat)
      .function("takeNews", &take_news)
      .function("equip", &equip);
}

}  // namespace dw
