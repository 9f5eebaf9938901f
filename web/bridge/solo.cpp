// The module for a solo journey: a client, and a room for it.

#include "session.h"

namespace dw {

using Alone = Session<Solo>;

namespace {

std::optional<Whereabouts> read_start(const Js& start) {
  if (start.isNull()) return std::nullopt;
  return Whereabouts{.place = start["place"].as<std::string>(),
                     .position = to_float3(read_point(start["position"]) + Vec3(0, kFeetOffset, 0)),
                     .yaw = normalize_angle(JPH::DegreesToRadians(start["yaw"].as<float>()))};
}

void finish_save(Alone& alone, Millis now) { alone.source().finish_save(now); }

}  // namespace

template <>
Alone::Session(Js host, const Js& options)
    : host_(std::move(host)),
      source_({client_settings(options), to_bytes(as_bytes(options["save"].as<std::string>())),
               !options["imported"].isNull(), read_start(options["start"])},
              host_, host_, cache_, &host_) {}

EMSCRIPTEN_BINDINGS(solo) {
  emscripten::function("heapBytes", &heap_bytes);
  bind_player<Alone>("Solo").function("finishSave", &finish_save);
}

}  // namespace dw
