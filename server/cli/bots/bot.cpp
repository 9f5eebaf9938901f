#include "cli/bots/bot.h"

#include "base/secrets.h"

namespace dw {
namespace {

constexpr float kShortestLegMs = 500;
constexpr float kLongestLegMs = 2500;

/// Each tick, a third of the bots advance, so each does 20 times a second and their packets are spread out.
constexpr size_t kShifts = 3;
/// From the last arrival, so that the stalling ones have joined.
constexpr Millis kStallDelayMs = 2000;

}  // namespace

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
          }
          const auto finished = downloads_.extract(target);
          for (const Done<HttpResponse>& waiter : finished.mapped()) waiter(response);
        });
}

Bot::Bot(BotCommons& commons, const ClientSettings& settings)
    : commons_(commons),
      random_(~settings.seed),
      client_(settings, *this, commons.cache()),
      voice_(std::bind_front(&BotCommons::open_socket, &commons), random_.next()) {}

void Bot::advance(Millis now) {
  if (now >= turn_at_) steer(now);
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
  return {client_.status(), joined_at_.transform([&](Millis joined) { return now - joined; }), bytes_down_,
          voice_.bytes_down(), reconnections_};
}

void Bot::set_reading(bool reading) {
  if (socket_) socket_->set_reading(reading);
  voice_.set_reading(reading);
}

void Bot::steer(Millis now) {
  client_.set_input(Input::toward(random_.between(-kPi, kPi), 1));
  turn_at_ = now + random_.between(kShortestLegMs, kLongestLegMs);
}

void Bot::open_socket(std::string_view path) {
  if (joined_at_) ++reconnections_;
  const auto received = [this](ByteView message) {
    const Millis now = now_ms();
    client_.socket_message(message, now);
    if (!joined_at_ && client_.status().phase == Phase::Playing) joined_at_ = now;
    if (joined_at_) bytes_down_ += message.size();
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

Crowd::Crowd(EventLoop& loop, ServerAddress server, CrowdPlan plan)
    : plan_(std::move(plan)), timer_(loop, [this] { tick(); }), commons_(loop, std::move(server), plan_.invitation) {
  timer_.set(next_tick_);
}

std::vector<BotReport> Crowd::reports() const {
  std::vector<BotReport> reports;
  reports.reserve(bots_.size());
  for (const auto& bot : bots_) reports.push_back(bot->report(now_ms()));
  return reports;
}

void Crowd::leave(std::function<void()> done) {
  if (on_left_) return;
  on_left_ = std::move(done);
  leave_by_ = now_ms() + kLeaveMs;
  for (const auto& bot : bots_) bot->leave(now_ms());
}

void Crowd::tick() {
  const Millis now = now_ms();
  if (on_left_) {
    const bool is_over = now >= leave_by_ || std::ranges::none_of(bots_, &Bot::is_leaving);
    return is_over ? on_left_() : timer_.set(now + kTickMs);
  }
  let_in(now);
  chat(now);
  stall(now);
  for (size_t i = ticks_++ % kShifts; i < bots_.size(); i += kShifts) bots_[i]->advance(now_ms());
  for (const auto& bot : bots_ | std::views::take(plan_.talking)) bot->voice().talk(now);
  next_tick_ = std::max(next_tick_ + kTickMs, now);
  timer_.set(next_tick_);
}

void Crowd::let_in(Millis now) {
  const double due = 1 + (now - began_at_) / 1000 * plan_.arrivals_per_second;
  for (size_t i = bots_.size(); i < plan_.count && static_cast<double>(i + 1) <= due; ++i) {
    const std::string avatar = plan_.avatars.empty() ? "" : plan_.avatars[i % plan_.avatars.size()];
    bots_.push_back(std::make_unique<Bot>(commons_, ClientSettings{.room = plan_.rooms[i % plan_.rooms.size()],
                                                                   .name = concat("Bot ", i + 1),
                                                                   .coat = static_cast<uint8_t>(i % 4),
                                                                   .seed = random_seed(),
                                                                   .roams = plan_.roams,
                                                                   .avatar = avatar}));
    if (i < plan_.talking) bots_.back()->client().set_microphone(true);
  }
}

void Crowd::chat(Millis now) {
  const auto due = static_cast<size_t>((now - began_at_) / 1000 * plan_.chat_lines_per_second);
  for (; lines_ < due; ++lines_)
    bots_[lines_ % bots_.size()]->client().chat(concat("Line ", lines_ + 1, " of some small talk"),
                                                static_cast<ChatId>(lines_));
}

void Crowd::stall(Millis now) {
  const Millis from = began_at_ + plan_.count / plan_.arrivals_per_second * 1000 + kStallDelayMs;
  for (size_t i = 0; i < std::min<size_t>(plan_.stalling, bots_.size()); ++i) {
    bots_[i]->set_reading(now < from || now >= from + kStallMs);
  }
}

}  // namespace dw
