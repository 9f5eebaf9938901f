#include "http/route.h"

namespace dw {
namespace {

struct Readings : RoomStatus {
  VoiceMetrics voice;
};

/// Prometheus text, with one sample of each metric for each room.
class Exposition {
 public:
  explicit Exposition(const Rooms& rooms) {
    for (const HostedRoom* room : rooms.hosted()) {
      Readings status{room->status(), room->voice().metrics()};
      if (status.is_loaded()) rooms_.emplace(concat("room=\"", room->label(), '"'), std::move(status));
    }
  }

  void gauge(std::string_view name, std::string_view help, auto read) {
    declare(name, "gauge", help);
    for (const auto& [labels, status] : rooms_) sample(name, labels, read(status));
  }

  /// Of the whole server.
  void total(std::string_view name, std::string_view help, uint64_t count) {
    declare(name, "counter", help);
    text_ += concat("darkwind_", name, ' ', count, '\n');
  }

  void counter(std::string_view name, std::string_view help, uint64_t RoomMetrics::* count) {
    declare(name, "counter", help);
    for (const auto& [labels, status] : rooms_) sample(name, labels, status.metrics.*count);
  }

  void counter(std::string_view name, std::string_view help, uint64_t VoiceMetrics::* count) {
    declare(name, "counter", help);
    for (const auto& [labels, status] : rooms_) sample(name, labels, status.voice.*count);
  }

  void histogram(std::string_view name, std::string_view help, DurationHistogram RoomMetrics::* member) {
    constexpr auto kBounds = DurationHistogram::kBoundsMs;
    declare(name, "histogram", help);
    for (const auto& [labels, status] : rooms_) {
      const DurationHistogram& durations = status.metrics.*member;
      uint64_t count = 0;
      for (size_t i = 0; i < durations.counts.size(); ++i) {
        count += durations.counts[i];
        const std::string bound = i < kBounds.size() ? concat(kBounds[i] / 1000) : "+Inf";
        sample(concat(name, "_bucket"), concat(labels, ",le=\"", bound, '"'), count);
      }
      sample(concat(name, "_sum"), labels, durations.total_ms / 1000);
      sample(concat(name, "_count"), labels, count);
    }
  }

  const std::string& text() const { return text_; }

 private:
  void declare(std::string_view name, std::string_view type, std::string_view help) {
    text_ += concat("# HELP darkwind_", name, ' ', help, "\n# TYPE darkwind_", name, ' ', type, '\n');
  }

  void sample(std::string_view name, std::string_view labels, auto value) {
    text_ += concat("darkwind_", name, '{', labels, "} ", value, '\n');
  }

  std::map<std::string, Readings> rooms_;
  std::string text_;
};

}  // namespace

Result<HttpResponse> get_liveness(const Services&, const Call&) {
  return text_response("application/json", R"({"status":"ok"})");
}

Result<HttpResponse> get_readiness(const Services& services, const Call& call) {
  DW_TRY(services.site.check_ready());
  return get_liveness(services, call);
}

Result<HttpResponse> get_metrics(const Services& services, const Call&) {
  Exposition out(services.site.rooms());
  out.gauge("travelers", "Travelers connected.", [](const RoomStatus& room) { return room.health.travelers; });
  out.gauge("revision", "The revision that is live.", [](const RoomStatus& room) { return room.health.head.revision; });
  out.gauge("latched", "1 once a storage failure has closed the room.",
            [](const RoomStatus& room) { return room.health.latched ? 1 : 0; });
  out.gauge("longest_turn_seconds",
            "The longest that one event has held the room's thread since the latest apply began.",
            [](const RoomStatus& room) { return room.metrics.longest_turn_ms / 1000; });
  out.gauge("input_hold_seconds", "How long the latest swap held its slowest participant's input.",
            [](const RoomStatus& room) { return room.health.input_hold_ms / 1000; });
  out.counter("sent_bytes_total", "WebSocket payload sent.", &RoomMetrics::bytes_sent);
  out.counter("received_bytes_total", "WebSocket payload received.", &RoomMetrics::bytes_received);
  out.counter("dropped_total", "Players who were dropped for being too slow, too talkative or silent.",
              &RoomMetrics::dropped);
  out.gauge("strain", "1 while the room cannot keep up, and 2 while it turns newcomers away for that.",
            [](const RoomStatus& room) { return int{std::to_underlying(room.health.strain)}; });
  out.counter("refused_total", "Newcomers whom the room turned away because it could not keep up.",
              &RoomMetrics::refused);
  out.counter("applies_live_total", "Revisions that went live.", &RoomMetrics::applies_live);
  out.counter("applies_rejected_total", "Revisions that were rejected.", &RoomMetrics::applies_rejected);
  out.counter("failed_commits_total", "Ledger commits that failed.", &RoomMetrics::failed_commits);
  out.gauge("voice_sockets", "Voice sockets connected.", [](const Readings& room) { return room.voice.sockets; });
  out.counter("voice_sent_bytes_total", "Payload sent on voice sockets.", &VoiceMetrics::bytes_sent);
  out.counter("voice_skipped_total", "Batches of voices that slow listeners were not sent.", &VoiceMetrics::skipped);
  out.histogram("tick_seconds", "Time to run the ticks that were due, sending included.", &RoomMetrics::tick_time);
  out.histogram("commit_seconds", "Time from asking for a commit to hearing its outcome.", &RoomMetrics::commit_time);
  const CompileCounts compiled = services.site.library().compiled();
  out.total("places_compiled_total", "Places that were built, not shared with another revision.", compiled.places);
  out.total("cells_compiled_total", "Cells that were built, not shared with another revision.", compiled.cells);
  out.total("models_compiled_total", "Models that were built, not shared with another revision.", compiled.assets);
  return text_response("text/plain; version=0.0.4; charset=utf-8", out.text());
}

}  // namespace dw
