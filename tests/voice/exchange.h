#pragma once

#include <deque>
#include <functional>

#include "client/connection/voice_link.h"
#include "voice/forwarder.h"

namespace dw {

/// A production forwarder and production links, on a simulated clock and network.
class Exchange : ForwarderHost {
 public:
  class Phone final : VoiceLinkHost {
   public:
    Phone(Exchange& exchange, PlayerId player) : id(player), exchange_(exchange) {}

    void transmit(ByteView message) { send(message); }
    /// Nothing gets through, either way, for this long.
    void stall(Millis duration) { up_at_ = down_at_ = exchange_.now + duration; }

    PlayerId id;
    VoiceLink link{*this, std::to_underlying(id)};
    /// Each message takes a millisecond, and up to this much more.
    Millis jitter = 0;
    /// What its line can carry toward it.
    double bytes_per_second = 1e9;
    std::function<void(size_t lane, const HeardFrame&)> on_frame;
    /// By speaker.
    std::map<uint32_t, int> frames;
    size_t bytes_down = 0;
    int writes_down = 0;
    std::string close_reason;

   private:
    friend class Exchange;

    void open_socket(std::string_view) override {
      connection_ = ConnectionId{++exchange_.last_id_};
      exchange_.phones_by_connection_[connection_] = this;
      exchange_.forwarder.connect(connection_, exchange_.now);
      downward(0, [this] { link.socket_opened(exchange_.now); });
    }

    void send(ByteView message) override {
      up_at_ = std::max(up_at_, arrival());
      exchange_.events_.emplace(up_at_, [this, connection = connection_, bytes = to_bytes(message)] {
        exchange_.forwarder.receive(connection, bytes, exchange_.now);
      });
    }

    void close_socket() override { exchange_.forwarder.disconnect(std::exchange(connection_, {})); }

    void hear(size_t lane, const HeardFrame& frame) override {
      ++frames[std::to_underlying(frame.speaker)];
      if (on_frame) on_frame(lane, frame);
    }

    Millis arrival() const { return exchange_.now + 1 + jitter * exchange_.random_.between(0, 1); }

    void downward(size_t bytes, std::function<void()> event) {
      down_at_ = std::max(down_at_, arrival()) + 1000 * static_cast<double>(bytes) / bytes_per_second;
      exchange_.events_.emplace(down_at_, [this, connection = connection_, event = std::move(event)] {
        if (connection == connection_) event();
      });
    }

    Exchange& exchange_;
    ConnectionId connection_{};
    Millis up_at_ = 0;
    Millis down_at_ = 0;
  };

  /// Someone whose microphone is on, so many metres along X. Players count from 1.
  Phone& add(float x) {
    const PlayerId id{static_cast<uint32_t>(phones.size() + 1)};
    const Digest ticket = sha256(concat(phones.size()));
    acoustics.attendees.push_back({.id = id, .ticket = ticket, .has_microphone = true, .head = {x, 0, 0}});
    Phone& phone = phones.emplace_back(*this, id);
    phone.link.set_ticket("test", ticket);
    return phone;
  }

  /// With the acoustics as they are now. `each_millisecond` is called after the events of each.
  void run(Millis duration, const std::function<void()>& each_millisecond = [] {}) {
    forwarder.set_acoustics(std::make_shared<const Acoustics>(acoustics));
    for (const Millis end = now + duration; now < end; each_millisecond()) {
      for (++now; !events_.empty() && events_.begin()->first <= now;) events_.extract(events_.begin()).mapped()();
      if (forwarder.next_wake().value_or(now + 1) <= now) forwarder.advance(now);
      if (!is_multiple(50)) continue;
      for (Phone& phone : phones) phone.link.advance(now);
    }
  }

  bool is_multiple(int milliseconds) const { return static_cast<int64_t>(now) % milliseconds == 0; }

  Millis now = 1000;
  Acoustics acoustics{.range = 24};
  Forwarder forwarder{*this};
  std::deque<Phone> phones;

 private:
  void send(ConnectionId connection, ByteView message) override {
    Phone& phone = *phones_by_connection_.at(connection);
    phone.bytes_down += message.size();
    ++phone.writes_down;
    phone.downward(message.size(),
                   [this, &phone, bytes = to_bytes(message)] { phone.link.socket_message(bytes, now); });
  }

  void close(ConnectionId connection, CloseCode, std::string_view reason) override {
    Phone& phone = *phones_by_connection_.at(connection);
    phone.close_reason = reason;
    phone.downward(0, [this, &phone] { phone.link.socket_closed(now); });
  }

  Random random_{5};
  std::multimap<Millis, std::function<void()>> events_;
  uint64_t last_id_ = 0;
  std::map<ConnectionId, Phone*> phones_by_connection_;
};

}  // namespace dw
