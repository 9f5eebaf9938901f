#include "client/connection/link.h"

namespace dw {
namespace {

constexpr const char* kNoSockets =
    "the room is running, but no WebSocket reaches it. A proxy on the way must pass the Upgrade and Connection headers "
    "on";

}  // namespace

void Link::advance(Millis now) {
  // A page that was frozen must first be given the messages that queued up meanwhile.
  silence_ms_ += std::min(now - std::exchange(advanced_at_, now), kPingIntervalMs);

  if (state_ == State::Failed || state_ == State::Stranded || state_ == State::Outdated) return;
  if (state_ == State::Waiting) {
    if (now < retry_at_) return;
    if (!roams_) return connect();
    silence_ms_ = 0;
    state_ = State::Seating;
    session_request_ = requests_.start(HttpMethod::Post, room_path(home_) + "/seat");
  } else if (silence_ms_ >= kSilenceTimeoutMs) {
    abandon({ErrorCode::Unavailable, "the server stopped answering"}, now);
  } else if (state_ == State::Open && now >= ping_at_) {
    ping_at_ = now + kPingIntervalMs;
    send(Ping{now});
  }
}

void Link::connect() {
  silence_ms_ = 0;
  if (hello_.token.empty()) {
    state_ = State::OpeningSession;
    session_request_ = requests_.start(HttpMethod::Post, room_path(room_) + "/session");
  } else {
    // A browser hides why a socket was refused, so that is found out over HTTP.
    if (!reason_.empty()) room_request_ = requests_.start(HttpMethod::Get, room_path(room_) + "/health");
    state_ = State::OpeningSocket;
    host_.open_socket(concat("/room/", room_));
  }
}

void Link::receive(const Response& response, Millis now) {
  if (response.id == room_request_ && state_ != State::Open) {
    const Result<> well = response.check();
    if (response.is_not_found()) return abandon(well.error(), now);
    refused_sockets_ = well ? refused_sockets_ + 1 : 0;
    trouble_ = well ? (refused_sockets_ > 1 ? kNoSockets : "") : well.error().message;
    if (state_ == State::Waiting && !trouble_.empty()) reason_ = trouble_;
    return;
  }
  if (state_ == State::Seating && response.id == session_request_) return take_seat(response, now);
  if (state_ != State::OpeningSession || response.id != session_request_) return;
  if (const Result<> answered = response.check(); !answered) return abandon(answered.error(), now);
  hello_.token = response.text_at("/token");
  if (hello_.token.empty()) return retry_later(explain_foreign_answer(response.status), now);
  host_.remember_token(hello_.token, response.text_at("/site"));
  connect();
}

void Link::take_seat(const Response& response, Millis now) {
  if (const Result<> answered = response.check(); !answered) return abandon(answered.error(), now);
  const std::string room = response.text_at("/room");
  if (room.empty()) return retry_later(explain_foreign_answer(response.status), now);
  if (std::exchange(room_, room) != room) {
    hello_.token.clear();
    reason_.clear();
    backoff_.reset();
  }
  connect();
}

void Link::socket_opened(Millis now) {
  state_ = State::Open;
  trouble_.clear();
  refused_sockets_ = 0;
  silence_ms_ = 0;
  ping_at_ = now + kPingIntervalMs;
  send(hello_);
}

void Link::socket_heard(size_t bytes) {
  bytes_down_ += bytes;
  silence_ms_ = 0;
}

void Link::socket_closed(CloseCode code, std::string_view reason, Millis now) {
  if (code == CloseCode::Broken && !trouble_.empty()) reason = trouble_;
  if (reason.empty()) reason = state_ == State::Open ? "the connection was lost" : "the server cannot be reached";
  if (code == CloseCode::WrongBuild) return stop(State::Outdated, reason);
  if (code == CloseCode::Stranded) return stop(State::Stranded, reason);
  if (code == CloseCode::Violation || code == CloseCode::Replaced || code == CloseCode::Removed)
    return stop(State::Failed, reason);
  if (code == CloseCode::UnknownToken) hello_.token.clear();
  retry_later(reason, now);
}

void Link::send(ByteView message) {
  if (state_ != State::Open) return;
  bytes_up_ += message.size();
  host_.send(message);
}

void Link::abandon(const Error& error, Millis now) {
  if (state_ == State::OpeningSocket || state_ == State::Open) host_.close_socket();
  if (error.code == ErrorCode::Unavailable) return retry_later(error.message, now);
  stop(State::Failed, error.message);
}

void Link::retry_later(std::string_view reason, Millis now) {
  stop(State::Waiting, reason);
  retry_at_ = now + backoff_.next(random_);
}

void Link::stop(State state, std::string_view reason) {
  state_ = state;
  reason_ = reason;
}

}  // namespace dw
