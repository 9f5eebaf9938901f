#include "cli/crowd.h"

#include "storage/secrets.h"

namespace dw {
namespace {

/// Each tick, a third of the bots advance, so each does 20 times a second and their packets are spread out.
constexpr size_t kShifts = 3;
constexpr Millis kArrivalIntervalMs = 2;

}  // namespace

Crowd::Crowd(EventLoop& loop, ServerAddress server, std::string_view room, uint32_t count)
    : room_(room), count_(count), timer_(loop, [this] { tick(); }), commons_(loop, std::move(server)) {
  timer_.set(next_arrival_);
}

std::vector<BotReport> Crowd::reports() const {
  std::vector<BotReport> reports;
  reports.reserve(bots_.size());
  for (const auto& bot : bots_) reports.push_back(bot->report(now_ms()));
  return reports;
}

void Crowd::tick() {
  const Millis started = now_ms();
  for (; next_arrival_ <= started && bots_.size() < count_; next_arrival_ += kArrivalIntervalMs) {
    bots_.push_back(std::make_unique<Bot>(commons_, ClientSettings{.room = room_,
                                                                   .name = concat("Bot ", bots_.size() + 1),
                                                                   .coat = static_cast<uint8_t>(bots_.size() % 4),
                                                                   .seed = random_seed()}));
  }
  for (size_t i = ticks_++ % kShifts; i < bots_.size(); i += kShifts) bots_[i]->advance(now_ms());
  timer_.set(started + kTickMs);
}

}  // namespace dw
