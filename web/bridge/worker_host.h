#pragma once

#include <emscripten/val.h>

#include "client/connection/client_host.h"
#include "client/solo/solo.h"
#include "presentation/presenter.h"
#include "presentation/scene/planning/textures.h"

namespace dw {

using Js = emscripten::val;

/// A Uint8Array of its own, since a view of the wasm's memory cannot be kept or transferred. Null for no bytes.
Js copy_to_js(ByteView bytes);

/// The Status of messages.ts.
/// Clears what changes all the time, so that the rest can be compared.
Js take_readings(ClientStatus& status);
Js status_to_js(const ClientStatus& status);
Js news_to_js(const std::vector<News>& news);
Js people_to_js(const std::vector<Person>& people);
Js soundscape_to_js(const Soundscape& sounds);

/// Passes a client's wishes to the EngineHost of session.ts, and its records to a presenter.
class WorkerHost final : public ClientHost, public ClientView, public SaveStore {
 public:
  explicit WorkerHost(Js host) : host_(std::move(host)) {}

  Presenter& presenter() { return presenter_; }
  void set_tier(DeviceTier tier) { tier_ = tier; }

  void open_socket(std::string_view path) override;
  void send(ByteView message) override;
  void close_socket() override;
  void request(RequestId id, HttpMethod method, std::string_view path) override;
  void remember_token(std::string_view token, std::string_view site) override;
  void store_save(ByteView save) override;
  void note_script_line(const ScriptLine& line) override;

  Result<> stage(Generation generation, std::shared_ptr<const Content> content, std::string_view place) override;
  void discard_staged() override;
  void activate(Generation generation) override;
  void present(const Record& record, Millis now) override;
  std::vector<Digest> files_for(const Content& content, const Place& place) override;
  std::optional<float> reach_in(const Environment& environment) const override {
    return presenter_.reach_in(environment);
  }
  size_t max_avatars() const override { return presenter_.max_avatars(); }
  void show_burst(std::string_view style, Vec3 position, Millis now) override;
  std::optional<Millis> travelers_shown_at(Millis now) override { return presenter_.travelers_shown_at(now); }

 private:
  Js host_;
  Presenter presenter_;
  std::shared_ptr<const Content> staged_;
  DeviceTier tier_ = DeviceTier::Desktop;
};

}  // namespace dw
