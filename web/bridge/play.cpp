// The module for a room on a server. It has no room of its own, which keeps a first visit small.

#include "session.h"

namespace dw {

using Play = Session<Client>;
using Show = Session<Showcase>;

template <>
Play::Session(Js host, const Js& options)
    : host_(std::move(host)), source_(client_settings(options), host_, cache_, &host_) {}

template <>
Show::Session(Js host, const Js& options)
    : host_(std::move(host)),
      source_(options["room"].as<std::string>(), options["place"].as<std::string>(), host_, cache_, host_) {}

namespace {

void socket_opened(Play& play, Millis now) { play.source().socket_opened(now); }
void socket_message(Play& play, const std::string& bytes, Millis now) {
  play.source().socket_message(as_bytes(bytes), now);
}
void socket_closed(Play& play, uint16_t code, const std::string& reason, Millis now) {
  play.source().socket_closed(CloseCode{code}, reason, now);
}
void set_microphone(Play& play, bool is_on) { play.source().set_microphone(is_on); }
Js list_people(Play& play) { return people_to_js(play.source().people()); }
void take_trade_step(Play& play, const Js& step) {
  const auto number = [&](const char* key) { return static_cast<uint64_t>(step[key].as<double>()); };
  const auto kind = step["kind"].as<std::string>();
  Client& client = play.source();
  if (kind == "invite") client.act(InviteToTrade{PlayerId{step["player"].as<uint32_t>()}});
  if (kind == "accept") client.act(AcceptTrade{number("trade")});
  if (kind == "offer")
    client.act(OfferInTrade{number("trade"), step["item"].as<std::string>(), step["count"].as<uint32_t>()});
  if (kind == "confirm") client.act(ConfirmTrade{number("trade"), number("terms"), step["confirmed"].as<bool>()});
  if (kind == "cancel") client.act(CancelTrade{number("trade")});
}

}  // namespace

EMSCRIPTEN_BINDINGS(play) {
  emscripten::function("heapBytes", &heap_bytes);
  bind_session<Show>("Showcase");
  bind_player<Play>("Play")
      .function("trade", &take_trade_step)
      .function("setMicrophone", &set_microphone)
      .function("hear", &Play::hear)
      .function("people", &list_people)
      .function("socketOpened", &socket_opened)
      .function("socketMessage", &socket_message)
      .function("socketClosed", &socket_closed);
}

}  // namespace dw
