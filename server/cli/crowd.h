#pragma once

#include "cli/bot.h"

namespace dw {

/// Bots that arrive one after another, and run on a loop for as long as it does.
class Crowd {
 public:
  Crowd(EventLoop& loop, ServerAddress server, std::string_view room, uint32_t count);

  // Only on the loop's thread, or while it is not running.
  /// Of those that have arrived.
  std::vector<BotReport> reports() const;
  const BotCommons& commons() const { return commons_; }

 private:
  void tick();

  std::string room_;
  uint32_t count_;
  Timer timer_;
  BotCommons commons_;
  std::vector<std::unique_ptr<Bot>> bots_;
  size_t ticks_ = 0;
  Millis next_arrival_ = now_ms();
};

}  // namespace dw
