#include "core/check.h"
#include "core/overloaded.h"
#include "protocol/wire.h"
#include "support/simulated_site.h"

namespace dw {

void Endpoint::toward_room(std::function<void()> event) {
  last_up_ = std::max(last_up_, site_.now_ + latency_.least + latency_.jitter * site_.random_.between(0, 1));
  site_.at(last_up_, std::move(event));
}

void Endpoint::toward_client(ConnectionId connection, std::function<void()> event) {
  last_down_ = std::max(last_down_, site_.now_ + latency_.least + latency_.jitter * site_.random_.between(0, 1));
  site_.at(last_down_, [this, connection, event = std::move(event)] {
    if (connection_ == connection) event();
  });
}

void Endpoint::report_close(ConnectionId connection, CloseCode code, std::string reason) {
  toward_client(connection, [this, code, reason = std::move(reason)] {
    connection_ = {};
    closed_with = code;
    close_reason = reason;
    on_close();
  });
}

void Endpoint::dial() {
  connection_ = ConnectionId{++site_.last_id_};
  toward_room([this, connection = connection_] {
    if (!site_.room_) return report_close(connection, CloseCode::Broken, "");
    site_.endpoints_[connection] = this;
    toward_client(connection, [this] { on_open(); });
    site_.room_->connect(connection, {}, site_.now_);
  });
}

void Endpoint::transmit(ByteView message) {
  if (kind_of(message) == lost_up) return;
  toward_room([this, connection = connection_, bytes = to_bytes(message)] {
    if (site_.endpoints_.contains(connection)) site_.room_->receive(connection, bytes, site_.now_);
  });
}

void Endpoint::hang_up() {
  toward_room([this, connection = std::exchange(connection_, {})] {
    if (site_.endpoints_.erase(connection) > 0) site_.room_->disconnect(connection, site_.now_);
  });
}

void Endpoint::cut() {
  if (site_.endpoints_.erase(connection_) > 0) site_.room_->disconnect(connection_, site_.now_);
  site_.touched_ = true;
  connection_ = {};
  closed_with = CloseCode::Broken;
  close_reason.clear();
  on_close();
}

void Endpoint::stall(Millis duration) {
  last_up_ = std::max(last_up_, site_.now_ + duration);
  last_down_ = std::max(last_down_, site_.now_ + duration);
}

Millis SimulatedPlayer::clock() const { return clock_offset + clock_rate * site_.now(); }

void SimulatedPlayer::send(ByteView message) {
  if (tap_up) tap_up(message);
  transmit(message);
}

void SimulatedPlayer::quit() {
  frozen = true;
  hang_up();
}

void SimulatedPlayer::on_open() { client.socket_opened(clock()); }
void SimulatedPlayer::on_close() { client.socket_closed(*closed_with, close_reason, clock()); }

void SimulatedPlayer::on_message(ByteView message) {
  if (frozen || deaf) return;
  if (tap_down) tap_down(message);
  client.socket_message(message, clock());
}

void SimulatedPlayer::request(RequestId id, HttpMethod method, std::string_view path) {
  if (method == HttpMethod::Get) downloads.emplace_back(path);
  site_.at(site_.now() + latency_.least, [this, id, method, target = std::string(path)] {
    site_.serve(method, target, [this, id, method](int status, Bytes body) {
      if (downloads_fail && method == HttpMethod::Get) status = 503;
      site_.at(site_.now() + latency_.least,
               [this, id, status, body = std::move(body)] { client.finish_request(id, status, body, clock()); });
    });
  });
}

Result<> SimulatedPlayer::stage(Generation generation, std::shared_ptr<const Content> content, std::string_view place) {
  if (presenter) std::ignore = DW_TRY(presenter->stage(generation, std::move(content), place));
  site_.at(site_.now() + staging_ms,
           [this, generation] { client.finish_staging(generation, staging_outcome, clock()); });
  return {};
}

void SimulatedPlayer::activate(Generation generation) {
  generation_ = generation;
  DW_CHECK(!presenter || presenter->activate(generation));
}

void SimulatedPlayer::present(const Record& record, Millis now) {
  DW_CHECK(!presenter || presenter->apply(record, now));
  DW_CHECK(record.generation == generation_);
  std::visit(Overloaded{
                 [&](const Baseline& baseline) {
                   actors.clear();
                   for (const Actor& actor : baseline.actors) actors[actor.motion.id] = actor;
                   hidden_objects = baseline.hidden_objects;
                 },
                 [&](const Delta& delta) {
                   for (const PlayerId id : delta.removed) DW_CHECK(actors.erase(id) == 1);
                   for (const Actor& actor : delta.actors) actors[actor.motion.id] = actor;
                   hidden_objects = delta.hidden_objects.value_or(hidden_objects);
                 },
                 [&](const Motion& motion) {
                   for (const ActorMotion& moved : motion.actors) actors.at(moved.id).motion = moved;
                 },
             },
             record.body);
}

void RawSocket::send_inputs(Tick first_tick, Input input, std::optional<Epoch> epoch) {
  BitWriter writer;
  transmit(encode_inputs({epoch.value_or(last<Load>().epoch), first_tick, 3, {input, input, input}}, writer));
}

void RawSocket::on_message(ByteView message) {
  DW_CHECK(unbundle(message, [&](ByteView part) -> Result<> {
    if (kind_of(part) == MessageKind::Snapshot) {
      own = DW_TRY(snapshots.read(part)).header.own;
    } else {
      messages_.push_back(DW_TRY(decode_room_message(part)));
    }
    return {};
  }));
}

}  // namespace dw
