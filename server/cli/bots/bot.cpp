#include "cli/bots/bot.h"

#include "core/prefetch.h"

namespace dw {

std::unique_ptr<ClientSocket> BotCommons::open_socket(std::string_view path, SocketEvents events) {
  return std::make_unique<ClientSocket>(loop_, server_, path, std::move(events));
}

void BotCommons::request(HttpMethod method, std::string_view path, const std::string& token, Done<HttpResponse> done) {
  const bool shows_invitation = !invitation_.empty() && path.starts_with(room_path(""));
  const std::string target = concat(path, shows_invitation ? "?invite=" + percent_encode(invitation_) : "");
  if (method == HttpMethod::Post) return fetch(loop_, server_, {.method = "POST", .target = target}, std::move(done));

  if (const std::optional<HttpResponse> kept = kept_.find(sha256(target))) {
    ++parts_recalled_;
    return loop_.post([kept, done = std::move(done)] { done(*kept); });
  }
  std::vector<Done<HttpResponse>>& waiting = downloads_[target];
  waiting.push_back(std::move(done));
  if (waiting.size() > 1) return;
  fetch(loop_, server_, {.target = target, .headers = {{std::string(kTokenHeader), token}}},
        [this, target](const Result<HttpResponse>& response) {
          if (response && response->status == 200 && response->headers.get("cache-control").contains("immutable")) {
            kept_.put(sha256(target), *response, response->text().size());
            ++parts_downloaded_;
            // Hashed once, for all who wait.
            if (response->body) cache_.parts.remember(sha256(*response->body), response->body);
          }
          const auto finished = downloads_.extract(target);
          for (const Done<HttpResponse>& waiter : finished.mapped()) waiter(response);
        });
}

Bot::Bot(BotCommons& commons, const ClientSettings& settings, std::function<void()> after_message)
    : commons_(commons),
      after_message_(std::move(after_message)),
      random_(~settings.seed),
      client_(settings, *this, commons.cache()),
      voice_(std::bind_front(&BotCommons::open_socket, &commons), random_.next()) {}

void Bot::advance(Millis now) {
  longest_lag_ = std::max(longest_lag_, now - std::exchange(advanced_at_, now).value_or(now) - kAdvanceMs);
  if (now >= turn_at_) steer(now);
  if (use_at_ && now >= *use_at_) use_something(now);
  client_.advance(now);
  voice_.advance(client_.room(), client_.voice().ticket, now);
  // Nobody reads them, and a crowd's would add up.
  client_.take_news();
}

void Bot::leave(Millis now) {
  last_report_ = report(now);
  is_leaving_ = last_report_->status.phase == Phase::Playing;
  if (is_leaving_) socket_->leave();
}

void Bot::hear_close(CloseCode code, std::string_view reason) {
  if (!last_report_) return client_.socket_closed(code, reason, now_ms());
  if (!std::exchange(is_leaving_, false)) return;
  last_report_->was_present = code == CloseCode::Normal;
  if (!last_report_->was_present) last_report_->status.reason = reason;
}

BotReport Bot::report(Millis now) const {
  if (last_report_) return *last_report_;
  return {client_.status(), joined_at_.transform([&](Millis joined) { return now - joined; }),
          bytes_down_,      voice_.bytes_down(),
          reconnections_,   longest_lag_};
}

void Bot::set_reading(bool reading) {
  if (socket_) socket_->set_reading(reading);
  voice_.set_reading(reading);
}

void Bot::steer(Millis now) {
  client_.set_input(Input::toward(random_.between(-kPi, kPi), 1));
  turn_at_ = now + random_.between(kShortestLegMs, kLongestLegMs);
}

void Bot::keep_busy(Millis now) { use_at_ = now + random_.between(0, kLongestRestMs); }

void Bot::use_something(Millis now) {
  client_.close_dialogue();
  if (random_.one_in(2) && client_.offers().other) {
    client_.interact_other();
  } else {
    client_.interact();
  }
  use_at_ = now + random_.between(kShortestRestMs, kLongestRestMs);
}

void Bot::open_socket(std::string_view path) {
  if (joined_at_) ++reconnections_;
  const auto received = [this](ByteView message) {
    prefetch(*this);
    const Millis now = now_ms();
    client_.socket_message(message, now);
    if (!joined_at_ && client_.phase() == Phase::Playing) joined_at_ = now;
    if (joined_at_) bytes_down_ += message.size();
    after_message_();
  };
  socket_ =
      commons_.open_socket(path, {.opened = [this] { client_.socket_opened(now_ms()); },
                                  .received = received,
                                  .closed = [this](CloseCode code, std::string_view why) { hear_close(code, why); }});
}

void Bot::send(ByteView message) { socket_->send(message); }

void Bot::close_socket() { socket_.reset(); }

void Bot::request(RequestId id, HttpMethod method, std::string_view path) {
  commons_.request(method, path, token_, [this, id](const Result<HttpResponse>& outcome) {
    if (last_report_) return;
    const HttpResponse response = outcome.value_or(HttpResponse{.status = 0});
    client_.finish_request(id, response.status, as_bytes(response.text()), now_ms());
  });
}

}  // namespace dw
