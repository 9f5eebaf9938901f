#include "cli/bots/crowd.h"

#include "base/secrets.h"
#include "core/prefetch.h"

namespace dw {
namespace {

/// Each tick, a third of the bots advance, so each does 20 times a second and their packets are spread out.
constexpr size_t kShifts = 3;
/// Of the time that a tick took: at least so much goes to reading before the next, or it could be crowded out for good.
constexpr double kLeastReadingPerTick = 0.25;
/// From the last arrival, so that the stalling ones have joined.
constexpr Millis kStallDelayMs = 2000;

}  // namespace

Crowd::Crowd(EventLoop& loop, ServerAddress server, CrowdPlan plan, CrowdShare share)
    : plan_(std::move(plan)),
      share_(share),
      timer_(loop, [this] { tick(); }),
      commons_(loop, std::move(server), plan_.invitation) {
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
  advance_bots(now);
  for (const auto& bot : bots_ | std::views::take(share_.among(plan_.talking))) bot->voice().talk(now);
  timer_.set(next_tick_);
  const Millis ended = now_ms();
  reads_until_ = std::max(next_tick_, ended + (ended - now) * kLeastReadingPerTick);
}

void Crowd::tick_if_due() {
  if (!on_left_ && now_ms() >= reads_until_) tick();
}

void Crowd::advance_bots(Millis now) {
  // With the shifts of any ticks that were missed, or a bot would wait for three late ticks and be three times as late.
  const size_t due = 1 + static_cast<size_t>(std::max(now - next_tick_, 0.0) / kTickMs);
  for (size_t tick = ticks_; tick < ticks_ + std::min(due, kShifts); ++tick) {
    for (size_t i = tick % kShifts; i < bots_.size(); i += kShifts) {
      if (i + kShifts < bots_.size()) prefetch(*bots_[i + kShifts]);
      bots_[i]->advance(now_ms());
    }
  }
  ticks_ += due;
  next_tick_ += static_cast<Millis>(due) * kTickMs;
}

void Crowd::let_in(Millis now) {
  const double due = 1 + (now - began_at_) / 1000 * plan_.arrivals_per_second;
  for (size_t i = bots_.size() * share_.of + share_.index; i < plan_.count && static_cast<double>(i + 1) <= due;
       i += share_.of) {
    const std::string avatar = plan_.avatars.empty() ? "" : plan_.avatars[i % plan_.avatars.size()];
    const ClientSettings settings{.room = plan_.rooms[i % plan_.rooms.size()],
                                  .name = concat("Bot ", i + 1),
                                  .coat = static_cast<uint8_t>(i % 4),
                                  .seed = random_seed(),
                                  .roams = plan_.roams,
                                  .avatar = avatar};
    bots_.push_back(std::make_unique<Bot>(commons_, settings, [this] { tick_if_due(); }));
    if (i < plan_.talking) bots_.back()->client().set_microphone(true);
    if (plan_.is_busy) bots_.back()->keep_busy(now);
  }
}

void Crowd::chat(Millis now) {
  const size_t due = share_.among(static_cast<size_t>((now - began_at_) / 1000 * plan_.chat_lines_per_second));
  for (; lines_ < due && !bots_.empty(); ++lines_) {
    bots_[lines_ % bots_.size()]->client().chat(
        concat("Line ", lines_ * share_.of + share_.index + 1, " of some small talk"), static_cast<ChatId>(lines_));
  }
}

void Crowd::stall(Millis now) {
  const Millis from = began_at_ + plan_.count / plan_.arrivals_per_second * 1000 + kStallDelayMs;
  for (size_t i = 0; i < std::min(share_.among(plan_.stalling), bots_.size()); ++i) {
    bots_[i]->set_reading(now < from || now >= from + kStallMs);
  }
}

}  // namespace dw
