#pragma once

#include "cli/bots/bot.h"

namespace dw {

struct CrowdPlan {
  /// Bots are dealt among these in turn.
  std::vector<std::string> rooms;
  /// For a room that takes one.
  std::string invitation{};
  uint32_t count = 1;
  double arrivals_per_second = 500;
  /// Of all the bots together.
  double chat_lines_per_second = 0;
  /// This many stop reading their sockets for kStallMs, soon after the last has arrived.
  uint32_t stalling = 0;
  /// As ClientSettings::roams.
  bool roams = false;
  /// Ids, which are dealt in turn too.
  std::vector<std::string> avatars{};
  /// This many speak, the first to arrive.
  uint32_t talking = 0;
  /// As Bot::keep_busy().
  bool is_busy = false;
};

/// A plan's bots are dealt in turn among crowds, each on a thread of its own.
struct CrowdShare {
  uint32_t index = 0;
  uint32_t of = 1;

  /// How many of the plan's first `count` fall to it.
  size_t among(size_t count) const { return (count + of - 1 - index) / of; }
};

inline constexpr Millis kStallMs = 20'000;
/// A bot whose goodbye is not answered in this time counts as dropped.
inline constexpr Millis kLeaveMs = 5000;

/// Bots that arrive one after another, and run on a loop for as long as it does.
class Crowd {
 public:
  Crowd(EventLoop& loop, ServerAddress server, CrowdPlan plan, CrowdShare share = {});

  // Only on the loop's thread, or while it is not running.
  /// Ends the play. `done` is called once the server has said of each bot whether it was still there.
  void leave(std::function<void()> done);
  /// Of those that have arrived.
  std::vector<BotReport> reports() const;
  const BotCommons& commons() const { return commons_; }

 private:
  void tick();
  /// The timer waits behind every socket that has something to read. A real player's inputs do not wait for others'
  /// snapshots, so a crowd that is short of time sends on time, and reads late.
  void tick_if_due();
  void advance_bots(Millis now);
  void let_in(Millis now);
  void chat(Millis now);
  void stall(Millis now);

  CrowdPlan plan_;
  CrowdShare share_;
  Timer timer_;
  BotCommons commons_;
  std::vector<std::unique_ptr<Bot>> bots_;
  size_t ticks_ = 0;
  Millis began_at_ = now_ms();
  Millis next_tick_ = began_at_;
  /// When tick_if_due() next breaks in.
  Millis reads_until_ = began_at_;
  size_t lines_ = 0;
  std::function<void()> on_left_;
  Millis leave_by_ = 0;
};

}  // namespace dw
